// A caller keeps values in the registers that a known callee leaves alone. Each callee here changes
// registers that its instructions do not name.
#include <immintrin.h>
#include <stdio.h>

#define APART __attribute__((noinline))

static _Alignas(16) char state[512];
static struct Large {
    char bytes[1000];
} original = {{7}}, duplicate;
static long cell = 1;

APART static void save_state(void) { _fxsave(state); }
APART static void restore_state(void) { _fxrstor(state); }
APART static void copy(struct Large *to, const struct Large *from) { *to = *from; }
APART static long exchange(long old) { return __sync_val_compare_and_swap(&cell, old, 3); }
APART static long divide(long dividend, long divisor) { return dividend / divisor; }
APART static long divide_by_jumping(long dividend) { return divide(dividend, cell); }

APART double across_restore(double number) {
    restore_state();
    return number * 2;
}

APART long across_others(long a, long b, long c, long d, long e, long f) {
    long g = a * b, h = c * d, i = e * f;
    copy(&duplicate, &original);
    a += exchange(a);
    b += divide_by_jumping(i);
    return a + b * c + d * e + f * g + h * i + duplicate.bytes[0];
}

int main(void) {
    volatile long one = 1;
    save_state();
    printf("%g\n", across_restore(one + 2));
    printf("%ld\n", across_others(one, one + 1, one + 2, one + 3, one + 4, one + 5));
}
