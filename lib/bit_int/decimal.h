// Conversions between integers of any width and decimal floating values. `scratch` is as large as
// the integer. Whoever includes this has defined what natural.h needs.
#pragma once

#include "lib/bit_int/digits.h"
#include "lib/floating/core/decimal.h"

static inline Decimal decimal_of_digits(Digits integer, uint32_t *scratch) {
    Digits magnitude = whole_digits(scratch, digits_for(integer.width), false);
    take_magnitude(magnitude, integer);
    Natural natural;
    natural.count = (int)(significant_bits_of(magnitude) + 63) / 64;
    if (natural.count > MOST_WORDS)
        return finite_decimal(digits_are_negative(integer), 1, FAR_EXPONENT);
    for (int i = 0; i < natural.count; i++)
        natural.words[i] =
            (uint64_t)digit_of(magnitude, 2 * i + 1) << DIGIT_BITS | digit_of(magnitude, 2 * i);
    return decimal_of_natural(digits_are_negative(integer), &natural, 0);
}

// As digits_of_number.
static inline bool digits_of_decimal(Digits result, Decimal decimal, uint32_t *scratch) {
    if (decimal.kind != KIND_FINITE)
        return digits_of_number(result, number_of_decimal(decimal), scratch);
    Natural whole;
    take_whole_part(&whole, decimal);
    if (bit_length(&whole) > (int)result.width) {
        saturate_digits(result, decimal.is_negative);
        return false;
    }
    Digits magnitude = whole_digits(scratch, digits_for(result.width), false);
    for (int i = 0; i < (int)magnitude.count; i++)
        scratch[i] = i / 2 < whole.count ? (uint32_t)(whole.words[i / 2] >> i % 2 * DIGIT_BITS) : 0;
    return give_sign(result, magnitude, decimal.is_negative);
}
