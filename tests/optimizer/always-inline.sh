# What only inlining makes possible works at every level, and a forced inline frees its arrays.
cat >main.c <<'END'
#include <stdio.h>
#define FORCED inline __attribute__((always_inline, gnu_inline))
extern FORCED int say(const char *format, ...) {
    printf(format, __builtin_va_arg_pack());
    return __builtin_va_arg_pack_len();
}
static FORCED int doubled(int n) {
    int result;
    __asm__("movl %1, %0" : "=r"(result) : "i"(2 * n));
    return result;
}
static FORCED int last_of(int n) {
    volatile char bytes[n];
    return bytes[n - 1] = 1;
}
int main(int count, char **words) {
    long total = 0;
    for (int i = 0; i < 100000; i++)
        total += last_of(1000 + count);
    return say("%ld %d %g %Lg\n", total, doubled(4), 1.5, 2.5L);
}
END
for level in -Og -O1 -Os -O2; do
    mini-cc "$level" main.c
    (ulimit -s 1024 && exits 4 ./a.out >out)
    has out "^100000 8 1.5 2.5$"
done
