// Each line that ends in a comment leaks, and that is the sentence to be reported. No other does.
#include <pthread.h>
#include <sanitizer/lsan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct node { struct node *next; char *name; };

void *global, *inside, *for_destructor;
_Thread_local void *of_thread;
void *volatile sink;

static void *lose_in_thread(void *unused) {
    void *volatile lost = malloc(7); // the block of 7 bytes that is allocated here is never freed
    return unused;
}

__attribute__((destructor)) static void tidy(void) {
    free(for_destructor);
}

int main(int argc, char **argv) {
    struct node *volatile list = NULL;
    for (int i = 0; i < 2 + argc; i++) {
        struct node *node = calloc(1, 16); // 3 blocks that are allocated here, 48 bytes in all, are never freed
        node->next = list;
        list = node;
    }
    list->name = strdup("first"); // the block of 6 bytes that is allocated here is never freed; only other leaked blocks point there
    pthread_t thread;
    pthread_create(&thread, NULL, lose_in_thread, NULL);
    pthread_join(thread, NULL);

    global = malloc(8);
    *(void **)global = malloc(0);
    inside = (char *)malloc(100) + 50;
    of_thread = malloc(1);
    for_destructor = malloc(1);
    *(void **)mmap(NULL, 8, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = malloc(1);
    __lsan_ignore_object(malloc(1));
    __lsan_disable();
    sink = malloc(1);
    __lsan_enable();
    sink = fopen(argv[0], "r");
    sink = NULL;
    printf("output is not lost");
    return 0;
}
