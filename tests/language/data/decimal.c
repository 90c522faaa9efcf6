// The decimal floating types. Each result is checked as the compiler folds it and as the program
// computes it. Two values are IDENTICAL only if they have the same quantum too.
#include "check.h"

#include <float.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define IS(Type, value) _Generic(value, Type: 1, default: 0)
#define IDENTICAL(a, b) ({ \
        static const __typeof__(b) expected = b; \
        __typeof__(b) actual = a; \
        IS(__typeof__(b), a) && SAME(actual, expected); \
    })
#define FOLDS_TO(a, b) ({ static const __typeof__(b) folded = a; IS(__typeof__(b), a) && IDENTICAL(folded, b); })
#define GIVES(a, operator, b, result) CHECK(FOLDS_TO(a operator b, result) && IDENTICAL(HIDE(a) operator HIDE(b), result))
#define BECOMES(a, result) CHECK(FOLDS_TO((__typeof__(result))(a), result) && IDENTICAL((__typeof__(result))HIDE(a), result))
#define HOLDS(test, a) CHECK(test(a) && test(HIDE(a)))
#define FAILS(test, a) CHECK(!test(a) && !test(HIDE(a)))
#define BITS(value) ((union { __typeof__(value) decimal; uint32_t word; uint64_t halves[2]; }){value})

_Static_assert(sizeof(_Decimal32) == 4 && sizeof(_Decimal64) == 8 && sizeof(_Decimal128) == 16);
_Static_assert(offsetof(struct { char c; _Decimal64 d; }, d) == 8 && _Alignof(_Decimal128) == 16);
_Static_assert(IS(_Decimal32, 1.df + 1ULL) && IS(_Decimal64, 1.DF * 1.DD) && IS(_Decimal128, 1 ? 1 : 1.dl));
_Static_assert((int)12.9dd == 12 && DEC32_MANT_DIG == 7 && DEC_EVAL_METHOD == 2);
typedef float __attribute__((mode(DD))) ByMode;
_Static_assert(IS(_Decimal64, (ByMode)1));

static void constants(void) {
    CHECK(BITS(1.df).word == 0x32800001 && BITS(-1.50df).word == 0xb1800096);
    CHECK(BITS(DEC32_MAX).word == 0x77f8967f && BITS(DEC32_TRUE_MIN).word == 1);
    CHECK(BITS(0.00dd).halves[0] == 0x3180000000000000 && BITS(0e999dd).halves[0] == 0x5fe0000000000000);
    CHECK(BITS(1e384dd).halves[0] == 0x5fe38d7ea4c68000 && BITS(DEC64_MAX).halves[0] == 0x77fb86f26fc0ffff);
    CHECK(BITS(DEC128_MAX).halves[1] == 0x5fffed09bead87c0 && BITS(DEC128_MAX).halves[0] == 0x378d8e63ffffffff);
    CHECK(BITS(DEC_INFINITY).word == 0x78000000 && BITS(DEC_NAN).word == 0x7c000000);
    CHECK(BITS(HIDE(DEC64_SNAN)).halves[0] == 0x7e00000000000000);
    CHECK(IDENTICAL(001'0.0e-1df, 1.00df) && !IDENTICAL(1.0df, 1.00df));
    CHECK(IDENTICAL(1.0000005df, 1.000000df) && IDENTICAL(1.0000015df, 1.000002df));
    CHECK(IDENTICAL(1.00000050000000000000000000000000000000000001df, 1.000001df));
    CHECK(IDENTICAL(1.00000000000000000000000000000000000000000000df, 1.000000df));
    CHECK(IDENTICAL(5e-102df, 0e-101df) && IDENTICAL(1e-99999999999999999999df, 0e-101df));
}

static void arithmetic(void) {
    GIVES(0.1dd, +, 0.2dd, 0.3dd);
    GIVES(1.50dd, +, 1.2df, 2.70dd);
    GIVES(1.50dl, *, 1.2dl, 1.800dl);
    GIVES(1.0df, -, 1.00df, 0.00df);
    GIVES(-0.df, +, -0e5df, -0.df);
    GIVES(9999999.df, +, 0.5df, 1000000e1df);
    GIVES(1e40dl, -, 1e-40dl, 1000000000000000000000000000000000e7dl);
    GIVES(1.dd, /, 4, 0.25dd);
    GIVES(2.400dd, /, 2, 1.200dd);
    GIVES(2, /, 3.dl, 0.6666666666666666666666666666666667dl);
    GIVES(DEC32_MIN, /, 3000, 333e-101df);
    GIVES(DEC64_MAX, *, 10, __builtin_infd64());
    GIVES(-1.df, /, 0.df, -DEC_INFINITY);
    GIVES(DEC_INFINITY, -, DEC_INFINITY, DEC_NAN);
    GIVES(1.0dd, ==, 1.00df, 1);
    GIVES(-0.dl, <, 0e9dl, 0);
    GIVES(DEC_NAN, !=, DEC_NAN, 1);
    GIVES(DEC_NAN, >=, 0, 0);
    GIVES(0e7df, ||, -0.0dl, 0);
    CHECK(IDENTICAL(-HIDE(0.0df), -0.0df) && IDENTICAL(-HIDE(1.5dd), -1.5dd) && IDENTICAL(-HIDE(-2.dl), 2.dl));

    _Decimal32 small = HIDE(1.25df);
    _Atomic _Decimal64 shared = 0.10dd;
    int whole = 7;
    CHECK(IDENTICAL(small++, 1.25df) && IDENTICAL(--small, 1.25df) && IDENTICAL(small *= 2.0dl, 2.500df));
    CHECK(IDENTICAL(shared += 1, 1.10dd) && (whole *= 1.5dd) == 10);
}

static void conversions(void) {
    BECOMES(100, 100.dd);
    BECOMES((signed char)-5, -5.df);
    BECOMES(UINT32_MAX, 4294967e3df);
    BECOMES(INT64_MIN, -9223372036854775808.dl);
    BECOMES(UINT64_MAX, 1844674407370955e4dd);
    BECOMES(-2.9dd, -2);
    BECOMES(-0.9df, 0U);
    BECOMES(2147483648.dd, 2147483648U);
    BECOMES(-9223372036854775808.9dl, INT64_MIN);
    BECOMES(1e-100dd, (_Bool)1);
    BECOMES(1.2345675dl, 1.234568df);
    BECOMES(1.50df, 1.50dl);
    BECOMES(0.5f, 0.5dd);
    BECOMES(100.0, 100.dd);
    BECOMES(0.1, 0.1000000000000000055511151231257827dl);
    BECOMES(0x1p-16494f128, 6.475175e-4966dl + 0.119438025110924438958227647e-4972dl);
    BECOMES(1e300, DEC_INFINITY);
    BECOMES(0.1dl, 0.1);
    BECOMES(-1e4000dl, -1e4000f128);
    BECOMES(16777217.00000001dd, 16777218.f);
    BECOMES(DEC128_TRUE_MIN, 0.0);
    BECOMES(2.5 + 1.0i, 2.5df);
    BECOMES(2.5df, 2.5 + 0.0i);
    CHECK((long double)HIDE(0.1df) == 0.1L && IDENTICAL(__imag__ 1.5dd, 0.dd));
#ifdef __SIZEOF_INT128__
    BECOMES(~(unsigned __int128)0, 3402823669209384634633746074317682e5dl);
    BECOMES(-1e30df, (__int128)-1000000000000000 * 1000000000000000);
    BECOMES((_Float16)0.1, 0.09997559df);
    BECOMES(1.00048828125000001dl, 1.001f16);
#endif
#ifdef __BITINT_MAXWIDTH__
    BECOMES(-12345678901234567890123456wb, -1234567890123457e10dd);
    BECOMES(1000000500000000000000000000000000000000000000000000000000001wb, 1000001e54df);
    BECOMES((_BitInt(50000))1 << 49000, __builtin_infd128());
    CHECK((_BitInt(200))-1.5e50dd == -150000000000000000000000000000000000000000000000000wb);
    CHECK((_BitInt(200))HIDE(-1.5e50dd) == -150000000000000000000000000000000000000000000000000wb);
    CHECK((unsigned _BitInt(70))HIDE(1e21dl) == 1000000000000000000000uwb && (_BitInt(5))HIDE(-9.9df) == -9);
#endif
}

static _Decimal32 in_32(_Decimal32 x) { return 32 + x; }
static _Decimal64 in_64(_Decimal64 x) { return 64 + x; }
static double in_binary(double x) { return x; }

static void builtins(void) {
    HOLDS(__builtin_isnand32, DEC32_SNAN);
    HOLDS(__builtin_isnan, __builtin_nand128(""));
    HOLDS(__builtin_isinfd64, -__builtin_infd64());
    FAILS(__builtin_isinf, DEC128_MAX);
    HOLDS(__builtin_finited128, DEC128_MAX);
    FAILS(__builtin_isfinite, DEC_NAN);
    HOLDS(__builtin_signbitd32, -0.df);
    HOLDS(__builtin_signbit, -1.dl);
    FAILS(__builtin_signbitd64, DEC64_MAX);
    HOLDS(__builtin_isnormal, DEC32_MIN);
    HOLDS(__builtin_isnormal, DEC64_MIN);
    HOLDS(__builtin_isnormal, 10e-6144dl);
    FAILS(__builtin_isnormal, 999999e-101df);
    FAILS(__builtin_isnormal, 9e-384dd);
    FAILS(__builtin_isnormal, 9e-6144dl);
    CHECK(FOLDS_TO(__builtin_fabsd64(-1.50dd), 1.50dd) && IDENTICAL(__builtin_fabsd64(HIDE(-1.50dd)), 1.50dd));
    CHECK(IDENTICAL(__builtin_fabsd32(HIDE(-0.df)), 0.df) && IDENTICAL(__builtin_fabsd128(HIDE(-7.dl)), 7.dl));
    CHECK(__builtin_fpclassify(0, 1, 2, 3, 4, HIDE(0e3dd)) == 4 && __builtin_isinf_sign(HIDE(-DEC_INFINITY)) == -1);
    CHECK(__builtin_isless(HIDE(1.df), 2) && !__builtin_islessgreater(HIDE(DEC_NAN), 1.dl));
    CHECK(__builtin_tgmath(in_binary, in_32, in_64, 1.df) == 33 && __builtin_tgmath(in_32, in_64, 1) == 65);
}

static OPAQUE _Decimal128 total(int count, ...) {
    va_list list;
    va_start(list, count);
    _Decimal128 sum = 0;
    while (count--) {
        sum += va_arg(list, _Decimal32);
        sum += va_arg(list, _Decimal64);
        sum += va_arg(list, _Decimal128);
    }
    va_end(list);
    return sum;
}

static inline __attribute__((always_inline)) _Decimal128 forwarded(double unused, ...) {
    return total(__builtin_va_arg_pack_len() / 3, __builtin_va_arg_pack());
}

static void objects(void) {
    static struct { char c; _Decimal32 s; _Decimal64 d[2]; _Decimal128 t; } mixed = {1, 2, {3.0df}, 4.5};
    CHECK(IDENTICAL(mixed.s, 2.df) && IDENTICAL(mixed.d[0], 3.0dd) && !mixed.d[1] && mixed.t == 4.5dl);
    struct __attribute__((scalar_storage_order("big-endian"))) { _Decimal32 s; } reversed = {HIDE(1.df)};
    CHECK(*(unsigned char *)&reversed == 0x32 && reversed.s == 1);
    CHECK(IDENTICAL(total(3, 1.df, .2dd, .03dl, 4.df, .5dd, .06dl, 7.df, .8dd, .09dl), 13.68dl));
    CHECK(IDENTICAL(forwarded(0, 1.df, .2dd, .03dl, 4.df, .5dd, .06dl, 7.df, .8dd, .09dl), 13.68dl));
    _Decimal32 kept = HIDE(1.5df);
    __asm__("" : "+r"(kept));
    CHECK(IDENTICAL(kept, 1.5df));
}

int main(void) {
    constants();
    arithmetic();
    conversions();
    builtins();
    objects();
}
