#include "check.h"

#define EACH(vector, expected) do { \
    __auto_type result = (vector); \
    for (int i = 0; i < COUNT; i++) CHECK(result[i] == (__typeof__(result[0]))(expected)); \
} while (0)
#define SET_UP(T, count) \
    enum { COUNT = count }; \
    typedef T V __attribute__((vector_size(sizeof(T) * count))); \
    V a, b; \
    for (int i = 0; i < count; i++) a[i] = HIDE(7 * i - 9), b[i] = HIDE(i % 3 + 1); \
    EACH(a + b, a[i] + b[i]); EACH(a - 2, a[i] - 2); EACH(a * b, a[i] * b[i]); EACH(a / b, a[i] / b[i]); \
    EACH(-a, -a[i]); EACH(a < b, -(a[i] < b[i])); EACH(HIDE(1) ? a : b, a[i])
#define CHECK_FLOATING(T, count) { SET_UP(T, count); }
#define CHECK_INTEGER(T, count) { \
    SET_UP(T, count); \
    EACH(a % b, a[i] % b[i]); EACH(a >> b, a[i] >> b[i]); EACH(b << 2, b[i] << 2); EACH(~a ^ b, ~a[i] ^ b[i]); \
    EACH(__builtin_shuffle(a, b), a[b[i] % count]); EACH(__builtin_shuffle(a, b, b * 0 + count), b[0]); \
    V c = a; EACH(c++, a[i]); EACH(c *= b, (a[i] + 1) * b[i]); \
}

typedef int ints __attribute__((vector_size(16)));
typedef double doubles __attribute__((vector_size(32)));
typedef short shorts __attribute__((vector_size(8)));

int main(void) {
    CHECK_INTEGER(signed char, 4) CHECK_INTEGER(unsigned char, 16) CHECK_INTEGER(short, 8)
    CHECK_INTEGER(unsigned, 2) CHECK_INTEGER(int, 8) CHECK_INTEGER(long, 2)
    CHECK_FLOATING(float, 2) CHECK_FLOATING(float, 4) CHECK_FLOATING(double, 4)
    ints some = {1, HIDE(-2), 3};
    CHECK(__builtin_convertvector(some, doubles)[1] == -2 && some[3] == 0);
    CHECK((long)(shorts){1, 2} == 0x20001 && ((shorts)HIDE(0x30000L))[1] == 3 && (int)((__int128)some >> 64) == 3);
}
