// Prints complex products and quotients: all those of special values, and seeded ordinary ones.
// Then checks quotients whose plain formula would overflow or underflow.
#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double specials[] = {0, -0.0, 1, -2, INFINITY, -INFINITY, NAN};

static void show(_Float128 part) {
    if (part != part)
        printf(" nan");
    else
        printf(" %La %La", (long double)part, part - part ? 0 : (long double)(part - (long double)part));
}

#define SHOW(Real, expression)                                                                     \
    do {                                                                                           \
        volatile Real _Complex z = __builtin_complex((Real)a, (Real)b);                            \
        volatile Real _Complex w = __builtin_complex((Real)c, (Real)d);                            \
        Real _Complex result = expression;                                                         \
        printf("%s %s %a %a %a %a:", #Real, #expression, a, b, c, d);                              \
        show(__real__ result);                                                                     \
        show(__imag__ result);                                                                     \
        putchar('\n');                                                                             \
    } while (0)

static void show_all(double a, double b, double c, double d) {
    SHOW(float, z * w);
    SHOW(double, z * w);
    SHOW(long double, z * w);
    SHOW(_Float128, z * w);
    SHOW(float, z / w);
    SHOW(double, z / w);
    SHOW(long double, z / w);
    SHOW(_Float128, z / w);
}

static double ordinary(void) {
    return ldexp(drand48() - 0.5, lrand48() % 20 - 10);
}

static double _Complex quotient(double a, double b, double c, double d) {
    volatile double _Complex z = __builtin_complex(a, b), w = __builtin_complex(c, d);
    return z / w;
}

int main(void) {
    for (int i = 0; i < 7 * 7 * 7 * 7; i++)
        show_all(specials[i % 7], specials[i / 7 % 7], specials[i / 49 % 7], specials[i / 343]);
    srand48(1);
    for (int i = 0; i < 500; i++)
        show_all(ordinary(), ordinary(), ordinary(), ordinary());
    assert(quotient(DBL_MAX, DBL_MAX, DBL_MAX, DBL_MAX) == 1);
    assert(quotient(0x1p-1074, 0x1p-1074, 0x1p-1073, 0x1p-1073) == 0.5);
    assert(quotient(0x1p1023, 0x1p-1023, 0x1p677, 0x1p-677) == __builtin_complex(0x1p346, -0x1p-1008));
}
