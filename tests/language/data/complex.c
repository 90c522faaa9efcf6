#include "check.h"
#include <complex.h>
#include <math.h>

#define IS(z, re, im) ({ __auto_type value = (z); __real__ value == (re) && __imag__ value == (im); })
#define CHECK_TYPE(T) do { \
    _Complex T a = HIDE(1 + 2i), b = HIDE(3 + 4i); \
    T two = HIDE(2); \
    CHECK(IS(a + b, 4, 6) && IS(a - b, -2, -2) && IS(a * b, -5, 10) && IS(a * b / b, 1, 2)); \
    CHECK(IS(a + two, 3, 2) && IS(two - a, 1, -2) && IS(two * a, 2, 4) && IS((a + a) / two, 1, 2)); \
    CHECK(IS(-a, -1, -2) && IS(~a, 1, -2) && a != b && a == a && a != 1 && (T)b == 3); \
    CHECK(IS(a *= b, -5, 10) && IS(a += 1, -4, 10) && (two *= b) == 6); \
    __real__ a = 0; \
    CHECK(a && (_Bool)a); \
    __imag__ a -= 10; \
    CHECK(!a && IS(HIDE(1) ? b : a, 3, 4)); \
} while (0)

int main(void) {
    CHECK_TYPE(float);
    CHECK_TYPE(double);
    CHECK_TYPE(long double);
    CHECK_TYPE(int);
    CHECK_TYPE(char);
    CHECK(IS(CMPLX(HIDE(INFINITY), 1) * 2, INFINITY, 2)); // a real factor brings in no 0 * infinity
    CHECK(isinf(creal(CMPLX(HIDE(INFINITY), NAN) * CMPLX(1, 1))));
    CHECK(IS(conjf(HIDE(1 + 2.0f * I)), 1, -2) && cimagl(HIDE(3.0L * I)) == 3 && cabs(HIDE(3 + 4.0 * I)) == 5);
}
