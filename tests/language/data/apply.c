// __builtin_apply passes on whatever it is given, and __builtin_return whatever comes back.
#include "check.h"
#include <stdarg.h>

typedef struct { float a, b, c, d; } Floats;
typedef struct { long words[5]; } Large;
typedef struct { long whole; double part; } Mixed;

static void (*target)();
static volatile double noise = 1.5;

static double disturb(double a, double b, long c, long d) {
    return noise * a + b + (double)(c + d);
}

static void forward() {
    noise = disturb(0, 1, 2, 3);
    void *results = __builtin_apply(target, __builtin_apply_args(), HIDE(200));
    noise = disturb(0, 1, 2, 3);
    __builtin_return(results);
}

// Named parameters stay usable, and a variable length array does not move the arguments.
static long long twice(int first, double second, ...) {
    _Alignas(64) char row[first];
    va_list list;
    va_start(list, second);
    CHECK(first == 1 && second == 2 && va_arg(list, int) == 3 && HIDE(&row[0]));
    va_end(list);
    __builtin_apply(target, __builtin_apply_args(), 64);
    __builtin_return(__builtin_apply(target, __builtin_apply_args(), 64));
}

// On i386 the callee pops the address of a large result, so this must be declared to return one.
static Large forward_large() {
    __builtin_return(__builtin_apply(target, __builtin_apply_args(), 100));
}

#define THROUGH(forwarder, function) \
    (target = (void (*)())function, HIDE((__typeof__(function) *)forwarder))

static double many(char a, long b, int c, int d, int e, int f, int g, int h, int i, long long j,
                   float k, double l, double m, double n, double o, double p, double q, double r,
                   double s, long double t) {
    return a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q + r + s + t;
}
static long long sum(int count, double scale, ...) {
    va_list list;
    va_start(list, scale);
    long long total = count;
    for (int next; (next = va_arg(list, int));)
        total += next + va_arg(list, double);
    va_end(list);
    return total * (long long)scale << 32;
}
static float halve(float x) { return x / 2; }
static long double negate(long double x) { return -x; }
static Large reverse(Large in, int last) { return (Large){{in.words[4], [4] = last}}; }
static Floats rotate(Floats in) { return (Floats){in.b, in.c, in.d, in.a}; }
static Mixed mix(double part, long whole) { return (Mixed){whole, part}; }
static _Complex long double turn(_Complex long double z) { return z * 1i; }

int main(void) {
    for (int i = 0; i < 10; i++) { // more often than the x87's stack could take a leak
        CHECK(THROUGH(forward, many)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18,
                                     19, 20) == 210);
        CHECK(THROUGH(forward, halve)(3) == 1.5f && THROUGH(forward, negate)(0.25L) == -0.25L);
        CHECK(THROUGH(twice, sum)(1, 2, 3, 4.0, 5, 6.0, 0) == 38LL << 32);
    }
    Large large = THROUGH(forward_large, reverse)((Large){{1, 2, 3, 4, 5}}, 6);
    CHECK(large.words[0] == 5 && large.words[4] == 6);
    if (sizeof(long) == 4)
        return 0;
    Floats floats = THROUGH(forward, rotate)((Floats){1, 2, 3, 4});
    CHECK(floats.a == 2 && floats.b == 3 && floats.c == 4 && floats.d == 1);
    Mixed mixed = THROUGH(forward, mix)(0.5, 7);
    CHECK(mixed.whole == 7 && mixed.part == 0.5 && THROUGH(forward, turn)(1 + 2i) == -2 + 1i);
}
