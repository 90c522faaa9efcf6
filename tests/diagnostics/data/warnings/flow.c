/* options: -Wall -Wextra -Wmacro-side-effects */
#include <assert.h>
#include <stdlib.h>

enum colour { RED, GREEN, BLUE };
int next(void);
void fill(int *);

int ends_well(int n) {
    if (n == 1)
        return 1;
    else if (n == 2)
        exit(1);
    else if (n == 3)
        for (;;) {}
    else
        switch (n) {
        case 4: do return 4; while (0);
        default: assert(0);
        }
}

int ends_badly(int n) {
    while (1)
        if (n)
            break;
}                                      /* warning: end of the non-void function 'ends_badly' */

_Noreturn void comes_back(void) {
    next();
}                                      /* warning: declared 'noreturn' */

void cases(enum colour colour) {
    switch (colour) {                  /* warning: 'BLUE' is not handled */
    case RED:
    case GREEN: break;
    }
    switch (next()) {
    case 1: next(); /* Falls through. */
    case 2: next(); __attribute__((fallthrough));
    case 3:
        next();                        /* warning: [-Wimplicit- */
    case 4:
        next();
    default: break;
    }
}

int values(int n) {
    int filled, either, previous, sum, unset, self = self;
    fill(&filled);
    if (n)
        either = 1;
    for (int i = 0; i < n; i++) {
        if (i)
            n -= previous;
        previous = i;
        sum += i;                      /* warning: 'sum' is used uninitialized */
    }
    n += either;                       /* warning: 'either' may be used uninitialized */
    return n + filled + sum + self + unset; /* warning: 'unset' is used uninitialized */
}

#define MAXIMUM(a, b) ((a) > (b) ? (a) : (b))
#define EITHER(c, a) ((c) ? (a) : -(a))
#define MEASURE(a) (sizeof(a) + (a))

int macros(int i) {
    i = MAXIMUM(i, 1) + EITHER(i, next()) + MEASURE(next());
    i += MAXIMUM(next(), 1);           /* warning: may evaluate it twice */
    return MAXIMUM(1, i++);            /* warning: may evaluate it twice */
}
