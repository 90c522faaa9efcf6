// Between Decimals and binary Numbers. Ten is two times five, so all that has to be done is to
// multiply or divide a long integer by powers of those. Nothing is approximated on the way.
#pragma once

#include "lib/floating/core/decimal.h"

// value * 2^twos * 5^fives, rounded down and with a sticky bit. The result must fit.
static Unsigned128 rescale(Unsigned128 value, int twos, int fives) {
    Natural natural;
    set_natural(&natural, value);
    multiply_by_power(&natural, 5, fives);
    multiply_by_power(&natural, 2, twos);
    bool is_inexact = divide_by_power(&natural, 5, -fives);
    is_inexact |= divide_by_power_of_two(&natural, -twos);
    return natural_value(&natural) | is_inexact;
}

// Every binary fraction ends in decimal too: 3 * 2^-2 is 3 * 5^2 * 10^-2, or 0.75. That is the
// result, unless it has so many digits that the power of ten must be greater.
Decimal decimal_of_number(Number exact) {
    if (exact.kind != KIND_FINITE)
        return (Decimal){exact.kind, .is_negative = exact.is_negative};
    int zeros = 127 - leading_zeros(exact.significand & -exact.significand);
    int twos = exact.exponent + zeros, power = twos < 0 ? twos : 0;
    int magnitude = digits_in_bits(exact.exponent + 128 - leading_zeros(exact.significand));
    if (power <= magnitude - DIGITS_IN_128_BITS)
        power = magnitude - DIGITS_IN_128_BITS + 1;
    return finite_decimal(exact.is_negative,
                          rescale(exact.significand >> zeros, twos - power, -power), power);
}

// The power of two is chosen to leave about KEPT_BITS, which are more than any precision.
Number number_of_decimal(Decimal decimal) {
    enum { KEPT_BITS = 124, LOG2_OF_5 = 23219, LOG_UNIT = 10000 };
    if (decimal.kind != KIND_FINITE)
        return (Number){decimal.kind, decimal.is_negative,
                        .significand = decimal.kind == KIND_NAN ? TOP_BIT : 0};
    int fives = decimal.exponent;
    int twos =
        KEPT_BITS - (128 - leading_zeros(decimal.coefficient)) - fives * LOG2_OF_5 / LOG_UNIT;
    return (Number){KIND_FINITE, decimal.is_negative, decimal.exponent - twos,
                    .significand = rescale(decimal.coefficient, twos, fives)};
}

void take_whole_part(Natural *whole, Decimal decimal) {
    set_natural(whole, decimal.coefficient);
    multiply_by_power(whole, 10, decimal.exponent);
    divide_by_power(whole, 10, -decimal.exponent);
}

Number truncate_decimal(Decimal decimal) {
    if (decimal.kind != KIND_FINITE)
        return number_of_decimal(decimal);
    Natural whole;
    take_whole_part(&whole, decimal);
    if (whole.count > 2)
        return (Number){KIND_INFINITE, .is_negative = decimal.is_negative};
    return (Number){whole.count ? KIND_FINITE : KIND_ZERO, decimal.is_negative,
                    .significand = natural_value(&whole)};
}
