#include "check.h"
#include <float.h>
#include <math.h>

#define CHECK_TYPE(T, LEAST_NORMAL) do { \
    T zero = HIDE((T)0), one = HIDE((T)1), nan = zero / zero, infinity = one / zero; \
    CHECK(one + one == 2 && one - 3 == -2 && one / 4 * 8 == 2 && -one < zero && !zero && one); \
    CHECK(nan != nan && !(nan == nan) && !(nan < one) && !(nan >= one) && nan && !!nan); \
    CHECK(isnan(nan) && !isnan(infinity) && isinf(-infinity) == -1 && !isinf(nan)); \
    CHECK(isfinite(one) && !isfinite(nan) && !isfinite(-infinity) && signbit(-zero) && !signbit(zero)); \
    CHECK(isnormal(HIDE(LEAST_NORMAL)) && fpclassify(HIDE(LEAST_NORMAL) / 2) == FP_SUBNORMAL); \
    CHECK(fpclassify(nan) == FP_NAN && fpclassify(zero) == FP_ZERO && fpclassify(-one) == FP_NORMAL); \
    CHECK(isunordered(nan, one) && !isless(nan, one) && islessgreater(one, zero) && !islessgreater(one, one)); \
    CHECK((unsigned long)HIDE((T)0x1.8p63) == 0xc000000000000000 && (unsigned long)HIDE((T)2.9) == 2); \
    CHECK((T)HIDE(0xc000000000000000) == 0x1.8p63 && (T)HIDE(3ul) == 3 && (T)HIDE(0x80000000u) == 0x1p31); \
    CHECK((unsigned)HIDE((T)0x1p31) == 0x80000000 && (int)HIDE((T)-2.9) == -2 && (short)one == 1); \
    CHECK((float)one == 1 && (double)one == 1 && (long double)one == 1 && (_Float128)one == 1); \
    CHECK(one++ == 1 && --one == 1); \
} while (0)

int main(void) {
    CHECK_TYPE(float, FLT_MIN);
    CHECK_TYPE(double, DBL_MIN);
    CHECK_TYPE(long double, LDBL_MIN);
    CHECK_TYPE(_Float128, 0x1p-16382f128);

    // The lowest bit decides the rounding of these.
    CHECK((double)HIDE(0x8000000000000401) == 0x1.0000000000001p63);
    CHECK((float)HIDE(0x8000008000000001) == 0x1.000002p63f);
    CHECK((unsigned long)(long double)HIDE(-1ul) == -1ul);

    CHECK(fabs(HIDE(-2.0)) == 2 && fabsl(HIDE(-2.0L)) == 2 && !signbit(fabsf(HIDE(-0.0f))));
    CHECK(copysign(HIDE(2.0), -0.0) == -2 && copysignf(HIDE(-2.0f), 1) == 2 && copysignl(HIDE(2.0L), -1) == -2);
    CHECK(__builtin_copysignq(HIDE(2.0f128), -1) == -2 && __builtin_fabsq(HIDE(-2.0f128)) == 2);
    CHECK(!signbit(HIDE(-0.0) + 0) && signbit(HIDE(-1.0) * 0));
}
