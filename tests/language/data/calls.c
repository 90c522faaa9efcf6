// With -DCALLER this is the side that calls; without, the side that is called. Each type is passed
// first, with the registers nearly used up, and as a variable argument, and is returned.
#include "check.h"
#include <stdarg.h>

#define VECTOR(T, size) T __attribute__((vector_size(size)))
#define TYPES(X) \
    X(narrow, signed char, v == -3, -3) \
    X(extended, long double, v == 1.5, 1.5) \
    X(quad, _Float128, v == 2.5, 2.5) \
    X(wide, __int128, v >> 64 == 5, (__int128)5 << 64) \
    X(complex_float, _Complex float, v == 1 + 2i, 1 + 2i) \
    X(complex_double, _Complex double, v == 1 + 2i, 1 + 2i) \
    X(complex_extended, _Complex long double, v == 1 + 2i, 1 + 2i) \
    X(complex_short, _Complex short, v == 1 + 2i, 1 + 2i) \
    X(vector4, VECTOR(char, 4), v[3] == 4, {1, 2, 3, 4}) \
    X(vector8, VECTOR(int, 8), v[1] == 2, {1, 2}) \
    X(vector16, VECTOR(float, 16), v[3] == 4, {1, 2, 3, 4}) \
    X(vector32, VECTOR(long, 32), v[3] == 4, {1, 2, 3, 4}) \
    X(empty, struct {}, 1, {}) \
    X(odd, struct { char c[7]; }, v.c[0] == 'a' && v.c[6] == 'g', {"abcdefg"}) \
    X(eleven, struct { char c[11]; }, v.c[10] == 'k', {"abcdefghijk"}) \
    X(floats, struct { float f[3]; }, v.f[1] == 2 && v.f[2] == 3, {{1, 2, 3}}) \
    X(real_first, struct { double d; int i; }, v.d == 1 && v.i == 2, {1, 2}) \
    X(real_last, struct { float f; int i; double d; }, v.f == 1 && v.d == 3, {1, 2, 3}) \
    X(only_extended, struct { long double d; }, v.d == 4, {4}) \
    X(either, union { long double d; long l; }, v.l == 4, {.l = 4}) \
    X(half_vector, union { VECTOR(long, 16) v; long l; }, v.v[1] == 2, {{1, 2}}) \
    X(padded, struct { _Alignas(16) long l; }, v.l == 6, {6}) \
    X(aligned, struct { _Alignas(32) long l; }, v.l == 6, {6}) \
    X(packed, struct __attribute__((packed)) { char c; int i; }, v.i == 9, {1, 9}) \
    X(bits, struct { float f; int b : 3; }, v.f == 1 && v.b == -2, {1, -2}) \
    X(large, struct { long l[9]; }, v.l[8] == 3, {.l[8] = 3})

#define DECLARE(name, T, test, ...) \
    typedef T name; \
    name name##_first(name v, int after); \
    name name##_late(long, long, long, long, long, double, double, double, double, double, double, \
                     double, name v, name w, long after, double real); \
    void name##_variadic(int count, ...);
TYPES(DECLARE)

#ifdef CALLER
#define CALL(name, T, test, ...) { \
    name given = __VA_ARGS__, v = name##_first(given, 7); \
    CHECK(test); \
    v = name##_late(1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 6, 7, given, given, 8, 9); \
    CHECK(test); \
    if (sizeof v >= sizeof(int)) \
        name##_variadic(5, v, 0, v, 1, v, 2, v, 3, v, 4); \
}
int main(void) { TYPES(CALL) }
#else
#define DEFINE(name, T, test, ...) \
    name name##_first(name v, int after) { CHECK((test) && after == 7); return v; } \
    name name##_late(long a, long b, long c, long d, long e, double f, double g, double h, double i, \
                     double j, double k, double l, name v, name w, long after, double real) { \
        CHECK((test) && e == 5 && l == 7 && after == 8 && real == 9); \
        return w; \
    } \
    void name##_variadic(int count, ...) { \
        va_list list, copy; \
        va_start(list, count); \
        va_copy(copy, list); \
        for (int i = 0; i < count; i++) { \
            name v = va_arg(copy, name); \
            CHECK((test) && va_arg(copy, int) == i); \
        } \
    }
TYPES(DEFINE)
#endif
