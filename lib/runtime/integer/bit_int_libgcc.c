// What gcc 14 and later call for a wide _BitInt, so that their objects can be linked. A number is
// an array of words, and a *precision* gives its width, which is negative if it has a sign.
#include "lib/runtime/integer/bit_int.h"

enum { DIGITS_IN_WORD = sizeof(long) / sizeof(uint32_t) };

static Digits digits_at(uint32_t *at, int32_t precision) {
    unsigned width = precision < 0 ? -precision : precision;
    unsigned words = (digits_for(width) + DIGITS_IN_WORD - 1) / DIGITS_IN_WORD;
    return (Digits){at, words * DIGITS_IN_WORD, width, precision < 0};
}

void __mulbitint3(uint32_t *result, int32_t precision, uint32_t *left, int32_t left_precision,
                  uint32_t *right, int32_t right_precision) {
    Digits answer = digits_at(result, precision);
    uint32_t room[answer.count]; // the result may be where an operand is
    Digits product = digits_at(room, precision);
    multiply_digits(product, digits_at(left, left_precision), digits_at(right, right_precision));
    convert_digits(answer, product);
}

// Either result may be NULL.
void __divmodbitint4(uint32_t *quotient, int32_t quotient_precision, uint32_t *remainder,
                     int32_t remainder_precision, uint32_t *left, int32_t left_precision,
                     uint32_t *right, int32_t right_precision) {
    Digits first = digits_at(left, left_precision), second = digits_at(right, right_precision);
    unsigned count = (first.count > second.count ? first.count : second.count) + 1;
    uint32_t room[3][count], scratch[scratch_for(count * DIGIT_BITS, count * DIGIT_BITS)];
    Digits dividend = whole_digits(room[0], count, true),
           divisor = whole_digits(room[1], count, true),
           answer = whole_digits(room[2], count, true);
    convert_digits(dividend, first);
    convert_digits(divisor, second);
    if (is_division_by_zero(divisor))
        return;
    if (quotient) {
        divide_digits(answer, dividend, divisor, false, scratch);
        convert_digits(digits_at(quotient, quotient_precision), answer);
    }
    if (remainder) {
        divide_digits(answer, dividend, divisor, true, scratch);
        convert_digits(digits_at(remainder, remainder_precision), answer);
    }
}

#define CONVERSIONS(mode, Real, name)                                                              \
    Real __floatbitint##mode(uint32_t *integer, int32_t precision) {                               \
        return pack_##name(from_digits(digits_at(integer, precision)));                            \
    }                                                                                              \
    void __fix##mode##bitint(uint32_t *result, int32_t precision, Real value) {                    \
        to_digits(digits_at(result, precision), unpack_##name(value));                             \
    }

CONVERSIONS(sf, float, float)
CONVERSIONS(df, double, double)
CONVERSIONS(tf, _Float128, quad)
#ifdef __SIZEOF_FLOAT80__
CONVERSIONS(xf, long double, extended)
#endif
#ifdef __FLT16_MAX__
CONVERSIONS(hf, _Float16, half)
#endif
