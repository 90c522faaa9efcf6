// One of each kind of hole. </script><script>document.title = "broken"</script> <!--
#include <stdio.h>
#include <stdlib.h>

extern char _end[];
extern int absent(void) __attribute__((weak));

int counter = 7;
int zeroed[100];
int *pointer = &counter;
const char *names[] = {"</script>", "<img src=x onerror=alert(1)>"};
int (*printer)(const char *) = puts;
_Thread_local int per_thread = 5;

static int twice(int value) {
    return value * 2 + counter;
}

int choose(int key) {
    switch (key) {
    case 0: return puts("zero");
    case 1: return twice(counter);
    case 2: return zeroed[3];
    case 3: return per_thread++;
    case 4: return (int)(counter * 2.5);
    case 5: return absent ? absent() : 0;
    }
    return 0;
}

int main(int argc, char **argv) {
    zeroed[3] = atoi(argv[argc - 1]);
    counter = 1000;
    fputs(names[argc & 1], stdout);
    printf(" %d\n", choose(argc) + (_end > (char *)pointer));
    return 0;
}
