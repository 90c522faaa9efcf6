// Between a Number and the bits of the five binary formats. Each has a sign, a biased exponent and
// a fraction, in that order from the top; only the x87's stores the one before the point.
#pragma once

#include "lib/floating/core/number.h"

typedef struct Layout {
    int precision;   // bits in the significand, with the leading one
    int stored_bits; // bits below the exponent
    int exponent_bits;
} Layout;

static const Layout layouts[] = {
    [FLOATING_BINARY16] = {11, 10, 5},     [FLOATING_BINARY32] = {24, 23, 8},
    [FLOATING_BINARY64] = {53, 52, 11},    [FLOATING_EXTENDED] = {64, 64, 15},
    [FLOATING_BINARY128] = {113, 112, 15},
};

static Unsigned128 ones(int count) {
    return ((Unsigned128)1 << count) - 1;
}

static int exponent_of_infinity(const Layout *layout) {
    return (1 << layout->exponent_bits) - 1;
}

static int bias(const Layout *layout) {
    return exponent_of_infinity(layout) / 2;
}

static Number normalize(Number number) {
    int shift = leading_zeros(number.significand);
    number.significand <<= shift;
    number.exponent -= shift;
    return number;
}

Number unpack_number(FloatingFormat format, Unsigned128 bits) {
    const Layout *layout = &layouts[format];
    int fraction_bits = layout->precision - 1;
    int biased = low_half(bits >> layout->stored_bits) & exponent_of_infinity(layout);
    Number number = {.is_negative = bits >> (layout->stored_bits + layout->exponent_bits) & 1};
    if (biased == exponent_of_infinity(layout)) {
        number.significand = bits << (128 - fraction_bits);
        number.kind = number.significand ? KIND_NAN : KIND_INFINITE;
        return number;
    }
    number.significand = (bits & ones(fraction_bits)) | (Unsigned128)(biased != 0) << fraction_bits;
    if (!number.significand)
        return number;
    number.kind = KIND_FINITE;
    number.was_subnormal = !biased;
    number.exponent = (biased ? biased : 1) - bias(layout) - fraction_bits;
    return normalize(number);
}

static Unsigned128 assemble(const Layout *layout, bool is_negative, int biased,
                            Unsigned128 significand) {
    Unsigned128 top = (unsigned)is_negative << layout->exponent_bits | biased;
    return top << layout->stored_bits | (significand & ones(layout->stored_bits));
}

// With a payload this is a NaN.
static Unsigned128 assemble_infinity(const Layout *layout, bool is_negative, Unsigned128 payload) {
    return assemble(layout, is_negative, exponent_of_infinity(layout),
                    (TOP_BIT | payload >> 1) >> (128 - layout->precision));
}

static bool points_away_from_zero(Rounding rounding, bool is_negative) {
    return rounding == (is_negative ? ROUND_DOWN : ROUND_UP);
}

// The top `precision` bits of the significand, rounded. A carry makes the result one bit longer.
static Unsigned128 round_significand(Number number, int precision) {
    Unsigned128 kept = number.significand >> (128 - precision);
    Unsigned128 lost = number.significand << precision;
    if (!lost)
        return kept;
    Rounding rounding = current_rounding();
    if (rounding == ROUND_TO_NEAREST)
        return kept + (lost > TOP_BIT || (lost == TOP_BIT && kept & 1));
    return kept + points_away_from_zero(rounding, number.is_negative);
}

static Unsigned128 overflow(const Layout *layout, bool is_negative) {
    raise_exceptions(EXCEPTION_OVERFLOW | EXCEPTION_INEXACT);
    Rounding rounding = current_rounding();
    if (rounding == ROUND_TO_NEAREST || points_away_from_zero(rounding, is_negative))
        return assemble_infinity(layout, is_negative, 0);
    return assemble(layout, is_negative, exponent_of_infinity(layout) - 1, ones(layout->precision));
}

// A result is tiny if it is below the normal range: on most processors, even after rounding to
// full precision. That is an underflow if it is also inexact, or if underflow is trapped.
static Unsigned128 pack_finite(const Layout *layout, Number number) {
    int precision = layout->precision, biased = number.exponent + 127 + bias(layout);
    bool is_tiny =
        biased < 0 || (!biased && (manners.is_tiny_before_rounding ||
                                   !(round_significand(number, precision) >> precision)));
    if (biased < 1) {
        number.significand = shift_right_sticky(number.significand, 1 - biased);
        biased = 1;
    }
    Unsigned128 rounded = round_significand(number, precision);
    if (rounded >> precision) {
        rounded >>= 1;
        biased++;
    }
    if (biased >= exponent_of_infinity(layout))
        return overflow(layout, number.is_negative);
    if (number.significand << precision != 0)
        raise_exceptions(EXCEPTION_INEXACT | (is_tiny ? EXCEPTION_UNDERFLOW : 0));
    else if (is_tiny && is_trapped(EXCEPTION_UNDERFLOW))
        raise_exceptions(EXCEPTION_UNDERFLOW);
    bool is_normal = rounded >> (precision - 1);
    return assemble(layout, number.is_negative, is_normal ? biased : 0, rounded);
}

Unsigned128 pack_number(FloatingFormat format, Number number) {
    const Layout *layout = &layouts[format];
    if (is_signalling(number))
        raise_exceptions(EXCEPTION_INVALID);
    switch (number.kind) {
    case KIND_FINITE: return pack_finite(layout, normalize(number));
    case KIND_INFINITE: return assemble_infinity(layout, number.is_negative, 0);
    case KIND_NAN:
        if (manners.nan_choice == ALWAYS_DEFAULT_NAN)
            return assemble_infinity(layout, false, TOP_BIT);
        return assemble_infinity(layout, number.is_negative, number.significand | TOP_BIT);
    default: return assemble(layout, number.is_negative, 0, 0);
    }
}
