// Each operation on _Float128 must raise the flags, and take the traps, that the processor does
// for the same operation on double, with operands at the same edges of the range.
#define _GNU_SOURCE
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <xmmintrin.h>

#define EDGES(least, normal, most, signalling) \
    {0, -0.0, 1, -2, 3, 4, least, normal, -(normal), most, INFINITY, -INFINITY, NAN, signalling}
static volatile double doubles[] = EDGES(DBL_TRUE_MIN, DBL_MIN, DBL_MAX, __builtin_nans(""));
static volatile _Float128 quads[] =
    EDGES(__FLT128_DENORM_MIN__, __FLT128_MIN__, __FLT128_MAX__, __builtin_nansf128(""));

enum { EDGE_COUNT = sizeof doubles / sizeof *doubles, OPERATIONS = 7, ALL_FLAGS = 0x3f, TRAPPED = -1 };

#define OPERATE(name, values) \
    static void name(int operation, int first, int second) { \
        volatile __typeof__(*values) a = values[first], b = values[second]; \
        volatile int truth; \
        switch (operation) { \
        case 0: a = a + b; break; \
        case 1: a = a - b; break; \
        case 2: a = a * b; break; \
        case 3: a = a / b; break; \
        case 4: truth = a < b; break; \
        case 5: truth = a == b; break; \
        case 6: truth = isless(a, b); break; \
        } \
    }
OPERATE(on_doubles, doubles)
OPERATE(on_quads, quads)

static sigjmp_buf escape;
static void on_trap(int number) { siglongjmp(escape, number); }

static int outcome(void (*operate)(int, int, int), int operation, int first, int second,
                   int trap, int rounding) {
    if (sigsetjmp(escape, 1))
        return TRAPPED;
    fesetenv(FE_DFL_ENV);
    fesetround(rounding);
    feenableexcept(trap);
    operate(operation, first, second);
    return _mm_getcsr() & ALL_FLAGS;
}

int main(void) {
    static const int traps[] = {0, FE_INVALID, FE_DIVBYZERO, FE_OVERFLOW, FE_UNDERFLOW, FE_INEXACT};
    static const int roundings[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    int failures = 0;
    signal(SIGFPE, on_trap);
    for (int setting = 0; setting < 6 * 4; setting++) {
        for (int i = 0; i < OPERATIONS * EDGE_COUNT * EDGE_COUNT; i++) {
            int operation = i % OPERATIONS, first = i / OPERATIONS % EDGE_COUNT;
            int second = i / OPERATIONS / EDGE_COUNT;
            int trap = traps[setting % 6], rounding = roundings[setting / 6];
            int expected = outcome(on_doubles, operation, first, second, trap, rounding);
            int seen = outcome(on_quads, operation, first, second, trap, rounding);
            if (seen != expected && failures++ < 10)
                printf("operation %d on edges %d and %d, trap %#x, rounding %#x: %#x, not %#x\n",
                       operation, first, second, trap, rounding, seen, expected);
        }
    }
    return failures != 0;
}
