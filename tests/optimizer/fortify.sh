# _FORTIFY_SOURCE stops a real overflow, lets the rest run, and checks nothing that is sure to fit.
cat >main.c <<'END'
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static inline __attribute__((always_inline)) void put(char *to, const char *text) { strcpy(to, text); }
int main(int count, char **words) {
    char buffer[8], *heap = malloc(8);
    size_t length = strlen(words[2]) + 1;
    switch (words[1][0]) {
    case 'c': memcpy(buffer, words[2], length); break;
    case 'i': put(buffer + 1, words[2]); return puts(buffer + 1) < 0;
    case 'p': sprintf(buffer, "%s%.0f", words[2], 0.0); buffer[length - 1] = 0; break;
    case 'h': strcpy(heap, words[2]); return puts(heap) < 0;
    case 'r': if (read(open("/dev/zero", O_RDONLY), buffer, length) > 0) strcpy(buffer, "fits");
    }
    return printf("%s\n", buffer) < count;
}
END
for level in -Og -O1 -Os -O2; do
    mini-cc "$level" -D_FORTIFY_SOURCE=2 main.c
    for kind in copy inlined print heap read; do
        [[ $level$kind != -Ogheap ]] || continue # the pointer stays in memory, where it may change
        equal "$(./a.out "$kind" fits)" fits
        exits 134 ./a.out "$kind" much-too-long 2>stderr
        has stderr "buffer overflow detected"
    done
done

cat >safe.c <<'END'
#include <string.h>
char buffer[64];
void safe(char *unknown, const char *from, size_t n) {
    memcpy(buffer, from, n & 63);
    strcpy(unknown, from);
}
END
mini-cc -O2 -D_FORTIFY_SOURCE=2 -S safe.c
lacks safe.s _chk

printf '#include <fcntl.h>\nint f(void) { return open("x", O_CREAT); }\n' >mode.c
refuses "needs 3 arguments" mini-cc -O2 -D_FORTIFY_SOURCE=2 -c mode.c
