// OpenMP's SIMD directives.
#include "check.h"

#ifdef _OPENMP
#error "build systems would believe in threads"
#endif

#define SCRATCH t
#pragma omp declare reduction(plus : int : omp_out += omp_in) initializer(omp_priv = 0)

#pragma omp declare simd uniform(scale) notinbranch
static int scaled(int x, int scale) {
    return x * scale;
}

int shared = 9;

int main(void) {
    int a[8], sums[8], i = -1, k = -2, t = 8, last = 0, total = 0, step = 0, row[HIDE(2)];
    row[0] = 7;
#pragma omp simd private(SCRATCH, i) lastprivate(last), private(shared, row) linear(step : 2)
    for (i = 0; i < 8; i++) {
        row[0] = shared = t = scaled(i, 3);
        a[i] = last = t + shared - row[0];
        step += 2;
    }
    CHECK(i == -1 && t == 8 && shared == 9 && row[0] == 7 && last == 21 && step == 16 && a[5] == 15);

    _Pragma("omp simd collapse(2) private(k) reduction(plus : total)")
    for (i = 0; i < 2; i++)
        for (k = 0; k < t; k++)
            total += a[k];
    CHECK(total == 168 && k == -2);

    total = 0;
#pragma omp simd reduction(inscan, + : total)
    for (int n = 0; n < 8; n++) {
        sums[n] = total;
#pragma omp scan exclusive(total)
        total += a[n];
    }
#pragma omp simd safelen(4)
    for (i = 1; i < 8; i++) {
#pragma omp ordered simd
        a[i] += a[i - 1];
    }
    CHECK(sums[7] == 63 && a[6] == 63);

#ifdef ONLY_SIMD
#pragma omp parallel for simd private(t)
    for (i = 0; i < 2; i++)
        t = i;
    CHECK(t == 8);
#pragma omp parallel for private(t)
    for (i = 0; i < 2; i++)
        t = i;
    CHECK(t == 1);
#endif
}
