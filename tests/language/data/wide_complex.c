// Complex __int128. With CALLER or CALLEE defined, this is half of a program.
#include "check.h"
#include <stdarg.h>

typedef _Complex __int128 Big;
typedef __complex__ unsigned __int128 UnsignedBig;
struct Holder {
    char tag;
    Big number;
};

#define HIGH ((__int128)1 << 100)
#define IS(z, real, imaginary) ({ __auto_type is = (z); __real__ is == (real) && __imag__ is == (imaginary); })

Big mix(int first, Big a, long b, long c, long d, long e, long f, long g, long h, Big z, int last);
Big sum(int count, ...);
struct Holder hold(struct Holder holder);

#ifndef CALLER
Big mix(int first, Big a, long b, long c, long d, long e, long f, long g, long h, Big z, int last) {
    a += first + b + c + d + e + f + g + h;
    return a - z * last;
}

Big sum(int count, ...) {
    va_list list;
    va_start(list, count);
    Big total = 0;
    while (count--) {
        total += va_arg(list, int);
        total += va_arg(list, Big);
    }
    va_end(list);
    return total;
}

struct Holder hold(struct Holder holder) {
    holder.number = ~holder.number;
    return holder;
}
#endif

#ifndef CALLEE
static Big start = HIGH + 3i, table[] = {1, 2i, (HIGH + 1i) * (2 + 1i), [4 ... 5] = -HIGH * 1i};
static Big shared;

static OPAQUE int spoil(void) {
    shared = 0;
    return 1;
}

static void compute(void) {
    Big a = HIDE(start), b = HIDE(2 + 1i);
    CHECK(sizeof a == 32 && _Alignof(Big) == 16 && _Generic(HIGH + 1i, Big: 1));
    CHECK(IS(a + b, HIGH + 2, 4) && IS(a - b, HIGH - 2, 2) && IS(5 - a, 5 - HIGH, -3));
    CHECK(IS(a * b, 2 * HIGH - 3, HIGH + 6) && IS(a * 2, 2 * HIGH, 6) && IS(a / 2, HIGH / 2, 1));
    CHECK(IS(a * 1i / HIDE(1i), HIGH, 3) && IS(-a, -HIGH, -3) && IS(~a, HIGH, -3));
    CHECK(a == start && a != b && a != HIGH && !(Big)0 && !!HIDE(HIGH * 1i) && (_Bool)(a - HIGH));
    CHECK(IS(table[1], 0, 2) && IS(table[2], 2 * HIGH - 1, HIGH + 2) && IS(table[5], 0, -HIGH));
    CHECK(IS(a++, HIGH, 3) && IS(--a, HIGH, 3) && IS(HIDE(1) ? a : b, HIGH, 3));
    __imag__ a = HIGH;
    __real__ a += 1;
    CHECK(IS(a, HIGH + 1, HIGH) && __imag__(a + b) == HIGH + 1 && IS(a *= 1i, -HIGH, HIGH + 1));
}

static void convert(void) {
    Big a = HIDE(start);
    CHECK(IS((_Complex double)a, 0x1p100, 3) && IS((_Complex char)a, 0, 3) && (float)a == 0x1p100);
    CHECK(IS((Big)HIDE(0x1p100 - 2.5i), HIGH, -2) && IS(a + 0.5, 0x1p100, 3));
    CHECK(IS((UnsignedBig)-a / 2, (unsigned __int128)-HIGH / 2, (unsigned __int128)-3 / 2));
    struct {
        __int128 field : 110;
    } bits = {HIGH};
    CHECK(IS(HIDE(1i) + bits.field, HIGH, 1));
}

static void store(void) {
    CHECK(IS((shared = start) + spoil(), HIGH + 1, 3));
    shared = start;
    CHECK(IS((shared += 1) + spoil(), HIGH + 2, 3));
    struct __attribute__((packed)) {
        char tag;
        Big number;
    } packed = {1, start};
    packed.number *= 2;
    CHECK(IS(packed.number, 2 * HIGH, 6) && __imag__ packed.number == 6);
    static _Atomic Big atomic = 1i;
    CHECK(IS(atomic += start, HIGH, 4) && IS(atomic++, HIGH, 4) && IS((Big)atomic, HIGH + 1, 4));
}

int main(void) {
    compute();
    convert();
    store();
    Big a = start;
    CHECK(IS(mix(1, a, 2, 3, 4, 5, 6, 7, 8, 1 + 1i, 2), HIGH + 34, 1) && a == start);
    CHECK(IS(sum(5, 1, a, 2, a, 3, a, 4, a, 5, a), 5 * HIGH + 15, 15));
    CHECK(IS(hold((struct Holder){1, a}).number, HIGH, -3));
}
#endif
