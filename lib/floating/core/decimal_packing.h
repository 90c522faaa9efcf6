// Between a Decimal and the bits of the three formats, in the encoding called BID, whose
// coefficient is an ordinary binary integer. After its sign, a decimal32 is one of
//
//     eeeeeeee ccccccccccccccccccccccc    a biased exponent, and 23 bits of coefficient
//     11 eeeeeeee ccccccccccccccccccccc   the same, with 100 understood before the 21 bits
//     11110 ...                           infinity
//     11111 s ... pppppppppppppppppppp    a NaN, which signals if s is set, and its payload
//
// No exponent starts with 11, so the forms cannot be confused. The second is there because seven
// digits need a little more than 23 bits. A coefficient or payload with too many digits means 0.
#pragma once

#include "lib/floating/core/decimal.h"

typedef struct DecimalLayout {
    int width, exponent_bits;
    int precision; // in digits
    int least_exponent, greatest_exponent;
} DecimalLayout;

static const DecimalLayout *decimal_layout(FloatingFormat format) {
    static const DecimalLayout rows[] = {
        {32, 8, 7, -101, 90}, {64, 10, 16, -398, 369}, {128, 14, 34, -6176, 6111}};
    return &rows[format - FLOATING_DECIMAL32];
}

// What the six bits after the sign start with.
enum { MARK_BITS = 6, MARK_LARGE = 0x30, MARK_INFINITY = 0x3c, MARK_NAN = 0x3e, MARK_SIGNALS = 1 };

Unsigned128 ten_to_the(int power) {
    // clang-format off
    static const uint64_t powers[] = {
        1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000, 10000000000,
        100000000000, 1000000000000, 10000000000000, 100000000000000, 1000000000000000,
        10000000000000000, 100000000000000000, 1000000000000000000, 10000000000000000000U};
    // clang-format on
    enum { LAST = sizeof powers / sizeof powers[0] - 1 };
    return power <= LAST ? powers[power] : multiply_words(powers[LAST], powers[power - LAST]);
}

int count_digits(Unsigned128 value) {
    int least = value ? digits_in_bits(128 - leading_zeros(value)) : 0;
    return least + (value >= ten_to_the(least));
}

// What is left has 124 to 128 bits, which are more digits than rounding needs.
Decimal decimal_of_natural(bool is_negative, Natural *natural, int exponent) {
    int excess = natural->count > 2 ? digits_in_bits(bit_length(natural) - 128) + 1 : 0;
    bool is_inexact = divide_by_power(natural, 10, excess);
    return finite_decimal(is_negative, natural_value(natural) | is_inexact, exponent + excess);
}

static Unsigned128 low_bits(Unsigned128 value, int count) {
    return value & (((Unsigned128)1 << count) - 1);
}

// Payloads are aligned by their first digits, so a NaN that is widened and narrowed keeps its own.
static Unsigned128 payload_unit(const DecimalLayout *layout) {
    return ten_to_the(MOST_DECIMAL_PRECISION - layout->precision);
}

Decimal unpack_decimal(FloatingFormat format, Unsigned128 bits) {
    const DecimalLayout *layout = decimal_layout(format);
    int stored = layout->width - 1 - layout->exponent_bits;
    int top = (int)(bits >> (layout->width - 1 - MARK_BITS));
    bool is_negative = top >> MARK_BITS & 1, is_large = (top & MARK_LARGE) == MARK_LARGE;
    if ((top & MARK_NAN) == MARK_INFINITY)
        return (Decimal){KIND_INFINITE, .is_negative = is_negative};
    if ((top & MARK_NAN) == MARK_NAN) {
        Unsigned128 payload = low_bits(bits, stored - 3);
        payload = payload < ten_to_the(layout->precision - 1) ? payload : 0;
        return (Decimal){KIND_NAN, is_negative, .is_signalling = top & MARK_SIGNALS,
                         .coefficient = payload * payload_unit(layout)};
    }
    stored -= 2 * is_large;
    Unsigned128 coefficient = low_bits(bits, stored) | (Unsigned128)is_large << (stored + 2);
    int biased = (int)low_bits(bits >> stored, layout->exponent_bits);
    coefficient = coefficient < ten_to_the(layout->precision) ? coefficient : 0;
    Decimal decimal = finite_decimal(is_negative, coefficient, biased + layout->least_exponent);
    decimal.was_subnormal =
        biased < layout->precision && coefficient < ten_to_the(layout->precision - 1 - biased);
    return decimal;
}

static Unsigned128 sign_and_mark(const DecimalLayout *layout, bool is_negative, int mark) {
    return (Unsigned128)(is_negative << MARK_BITS | mark) << (layout->width - 1 - MARK_BITS);
}

static Unsigned128 assemble_decimal(const DecimalLayout *layout, bool is_negative,
                                    Unsigned128 coefficient, int exponent) {
    int stored = layout->width - 1 - layout->exponent_bits;
    bool is_large = coefficient >> stored;
    stored -= 2 * is_large;
    return sign_and_mark(layout, is_negative, is_large ? MARK_LARGE : 0) |
           (Unsigned128)(exponent - layout->least_exponent) << stored |
           low_bits(coefficient, stored);
}

// Whether a magnitude goes up to the next. `side` is the sign of what is lost less half a unit.
static bool rounds_up(bool is_negative, bool is_odd, int side) {
    switch (decimal_rounding()) {
    case ROUND_TO_NEAREST: return side > 0 || (!side && is_odd);
    case ROUND_TIES_AWAY: return side >= 0;
    case ROUND_DOWN: return is_negative;
    case ROUND_UP: return !is_negative;
    default: return false;
    }
}

// The coefficient without its last `count` digits, rounded.
static Unsigned128 round_off(Decimal decimal, int count) {
    if (count > DIGITS_IN_128_BITS)
        return decimal.coefficient && rounds_up(decimal.is_negative, false, -1);
    Unsigned128 unit = ten_to_the(count), half = unit / 2;
    Unsigned128 kept = decimal.coefficient / unit, lost = decimal.coefficient - kept * unit;
    return kept + (lost && rounds_up(decimal.is_negative, kept & 1, (lost > half) - (lost < half)));
}

static Unsigned128 pack_finite_decimal(const DecimalLayout *layout, Decimal decimal) {
    Unsigned128 coefficient = decimal.coefficient, limit = ten_to_the(layout->precision);
    int exponent = decimal.exponent;
    if (coefficient >= limit)
        exponent += count_digits(coefficient) - layout->precision;
    if (exponent < layout->least_exponent)
        exponent = layout->least_exponent;
    if (exponent > decimal.exponent)
        coefficient = round_off(decimal, exponent - decimal.exponent);
    if (coefficient == limit) { // 9999999.5 has gained a digit
        coefficient /= 10;
        exponent++;
    }
    if (!coefficient && exponent > layout->greatest_exponent)
        exponent = layout->greatest_exponent;
    // An exponent that is too great is traded for zeros, while there is room for them.
    for (; exponent > layout->greatest_exponent && coefficient < limit; exponent--)
        coefficient *= 10;
    if (coefficient < limit)
        return assemble_decimal(layout, decimal.is_negative, coefficient, exponent);
    return rounds_up(decimal.is_negative, true, 1)
               ? sign_and_mark(layout, decimal.is_negative, MARK_INFINITY)
               : assemble_decimal(layout, decimal.is_negative, limit - 1,
                                  layout->greatest_exponent);
}

Unsigned128 pack_decimal(FloatingFormat format, Decimal decimal) {
    const DecimalLayout *layout = decimal_layout(format);
    switch (decimal.kind) {
    case KIND_INFINITE: return sign_and_mark(layout, decimal.is_negative, MARK_INFINITY);
    case KIND_NAN:
        return sign_and_mark(layout, decimal.is_negative, MARK_NAN) |
               decimal.coefficient / payload_unit(layout);
    default: return pack_finite_decimal(layout, decimal);
    }
}
