// Signed zeros, infinities and NaNs come through every rewriting unchanged.
#include <errno.h>
#include <math.h>
#include <stdio.h>

static void show(double x) {
    isnan(x) ? printf(" nan") : printf(" %a", x);
}

#define FORMULAS(T, name)                                                                          \
    __attribute__((noinline)) static void name(T x, T y) {                                         \
        show(x + 0), show(x - 0), show(0 - x), show(x * 0), show(x - x), show(x / 4), show(x / 3); \
        show(x < y ? x : y), show(x > y ? x : y), show(x < y ? y : x), show(x <= y ? x : y);       \
        show(x >= y ? y : 1), show(x == y ? x : y), show(x < 0 ? -x : x), show(!(x < y) ? x : y);  \
        show(x < 0 ? x - (T)0.5 : x + (T)0.5), show((T)((double)x * y)), show((T)fabs(x));         \
        printf(" %d %d %d\n", x == x, x < y ? 3 : 9, x != y ? 4 : 8);                              \
    }
FORMULAS(float, floats)
FORMULAS(double, doubles)

int main(void) {
    static volatile double samples[] = {0.0, -0.0, 0.1, -7, 3e38, 1e-40, INFINITY, -INFINITY, NAN};
    for (int i = 0; i < 9; i++) {
        for (int j = 0; j < 9; j++)
            floats(samples[i], samples[j]), doubles(samples[i], samples[j]);
        errno = 0;
        show(sqrt(samples[i]));
        printf(" %d\n", errno);
    }
}
