// Work that is moved to where the program would not have done it must leave no trace.
#include <fenv.h>
#include <math.h>
#include <stdio.h>

#define APART __attribute__((noinline)) static

typedef float Floats __attribute__((vector_size(16)));

volatile double kept;

APART void skipped(double huge, double nan, Floats lanes, const int *wanted, int count) {
    for (int i = 0; i < count; i++) {
        if (wanted[i])
            kept = (int)nan;
        if (wanted[i] > 1)
            kept = huge * huge;
        if (wanted[i] == 2)
            kept = nan < huge;
        if (wanted[i] > 3)
            kept = (float)huge;
        if (wanted[i] > 4)
            kept = (lanes * lanes)[i];
    }
}

APART void rounded(double one, double tiny, const int *modes, int count, double *sums) {
    for (int i = 0; i < count; i++) {
        fesetround(modes[i]);
        sums[i] = one + tiny;
    }
}

// The signed sum cannot overflow where it is written, which says nothing of the unsigned one.
APART int wraps_elsewhere(unsigned x, unsigned y, int is_small, int *half) {
    int a = x >> 1, b = y >> 1;
    *half = is_small ? (a + b) >> 1 : 7;
    return ((unsigned)a + b) >> 1 >= 0x40000000;
}

int main(void) {
    int wanted[4] = {0}, half;
    skipped(1e300, NAN, (Floats){1e30F}, wanted, 4);
    printf("%d\n", fetestexcept(FE_ALL_EXCEPT));

    double sums[2];
    rounded(1, 1e-30, (int[]){FE_UPWARD, FE_TONEAREST}, 2, sums);
    printf("%a %a\n", sums[0], sums[1]);

    printf("%d\n", wraps_elsewhere(-1, -1, 0, &half));
}
