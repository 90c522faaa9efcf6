#include <float.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdckdint.h>
#include <stddef.h>
#include <stdint.h>
#include <stdnoreturn.h>
#if __STDC_HOSTED__
#include <inttypes.h>
#include <stdio.h>
#include <tgmath.h>
#include <wchar.h>
#endif

#define HAS_TYPE(value, type) _Generic(value, type: 1, default: 0)
#define CHECK(condition) if (not (condition)) return __LINE__

static int sum(int count, ...) {
    va_list list;
    va_start(list, count);
    int total = 0;
    while (count--)
        total += va_arg(list, int);
    va_end(list);
    return total;
}

int main(void) {
    struct pair { int first, second; };
    CHECK(sum(2, 3, 4) == 7 and offsetof(struct pair, second) == 4 and alignof(max_align_t) == 16);
    CHECK(INT_MIN == -2147483647 - 1 && UCHAR_MAX == 255 && ULLONG_MAX == ~0ULL && CHAR_MIN == -128);
    CHECK(HAS_TYPE(UINT32_C(1), uint32_t) && HAS_TYPE(SIZE_MAX, size_t) && INT_FAST16_MAX == LONG_MAX);
    CHECK(1 + DBL_EPSILON > 1 && 1 + DBL_EPSILON / 2 == 1 && DBL_MAX == 0x1.fffffffffffffp1023);
    CHECK(DBL_MIN == 0x1p-1022 && DBL_TRUE_MIN == 0x1p-1074 && HAS_TYPE(LDBL_MAX, long double));

    signed char small;
    CHECK(ckd_add(&small, 100, 100) && !ckd_mul(&small, 5, 5) && small == 25);

    atomic_int count = 1;
    int expected = 5, array[4];
    CHECK(atomic_fetch_add(&count, 2) == 1 && atomic_exchange(&count, atomic_load(&count) + 1) == 3);
    CHECK(!atomic_compare_exchange_strong(&count, &expected, 9) && expected == 4);
    _Atomic(int *) pointer = array;
    atomic_fetch_add(&pointer, 2);
    CHECK(atomic_load(&pointer) == array + 2);
    _Atomic struct pair both;
    atomic_store(&both, ((struct pair){1, 2}));
    CHECK(atomic_load(&both).second == 2);
    atomic_flag flag = ATOMIC_FLAG_INIT;
    CHECK(!atomic_flag_test_and_set(&flag) && atomic_flag_test_and_set(&flag));

#if __STDC_HOSTED__
    CHECK(HAS_TYPE(sqrt(4.0f), float) && HAS_TYPE(sqrt(4), double) && HAS_TYPE(pow(2.0f, 2), double));
    CHECK(HAS_TYPE(fma(1.0f, 1.0L, 1), long double) && HAS_TYPE(exp(I), float complex));
    CHECK(fabs(3 + 4 * I) == 5 && cimag(sqrt(-4.0 + 0 * I)) == 2 && lround(2.6f) == 3 && creal(2) == 2);
    CHECK(MB_LEN_MAX > 1);
#endif
    return 0;
}
