// The four operations on Decimals, and comparison. Of two NaNs the first survives.
#pragma once

#include "lib/floating/core/decimal.h"
#include "lib/floating/core/long_division.h"

static const Decimal invalid_decimal = {.kind = KIND_NAN};

// Gives finite values one exponent: the lesser, if `coarse` has room for that many zeros. If not it
// is so much the larger that a sticky bit can stand for the last digits of `fine`.
static void align_decimals(Decimal *coarse, Decimal *fine) {
    if (coarse->exponent < fine->exponent) {
        align_decimals(fine, coarse);
        return;
    }
    int gap = coarse->exponent - fine->exponent;
    if (gap && coarse->coefficient) {
        int room = DIGITS_IN_128_BITS - count_digits(coarse->coefficient), rest = gap - room;
        coarse->coefficient *= ten_to_the(rest > 0 ? room : gap);
        if (rest > 0) {
            Unsigned128 unit = ten_to_the(rest < DIGITS_IN_128_BITS ? rest : DIGITS_IN_128_BITS);
            Unsigned128 kept = fine->coefficient / unit;
            fine->coefficient = kept | (kept * unit != fine->coefficient);
            fine->exponent += rest;
        }
    }
    coarse->exponent = fine->exponent;
}

Decimal add_decimals(Decimal a, Decimal b) {
    if (a.kind == KIND_INFINITE && b.kind == KIND_INFINITE && a.is_negative != b.is_negative)
        return invalid_decimal;
    if (a.kind >= KIND_INFINITE || b.kind >= KIND_INFINITE)
        return a.kind >= b.kind ? a : b;
    align_decimals(&a, &b);
    if (a.is_negative == b.is_negative)
        return finite_decimal(a.is_negative, a.coefficient + b.coefficient, a.exponent);
    if (a.coefficient == b.coefficient)
        return finite_decimal(decimal_rounding() == ROUND_DOWN, 0, a.exponent);
    return a.coefficient > b.coefficient
               ? finite_decimal(a.is_negative, a.coefficient - b.coefficient, a.exponent)
               : finite_decimal(b.is_negative, b.coefficient - a.coefficient, a.exponent);
}

Decimal subtract_decimals(Decimal a, Decimal b) {
    b.is_negative ^= b.kind != KIND_NAN;
    return add_decimals(a, b);
}

FloatingOrder compare_decimals(Decimal a, Decimal b) {
    if (a.kind == KIND_NAN || b.kind == KIND_NAN)
        return FLOATING_UNORDERED;
    Decimal difference = subtract_decimals(a, b); // a NaN if both are the same infinity
    return difference.kind == KIND_ZERO || difference.kind == KIND_NAN ? FLOATING_EQUAL
           : difference.is_negative                                    ? FLOATING_LESS
                                                                       : FLOATING_GREATER;
}

static void set_product(Natural *product, Unsigned128 a, Unsigned128 b) {
    Unsigned128 low, high = multiply_wide(a, b, &low);
    product->words[0] = low_half(low);
    product->words[1] = high_half(low);
    product->words[2] = low_half(high);
    product->words[3] = high_half(high);
    product->count = 4;
    trim_natural(product);
}

Decimal multiply_decimals(Decimal a, Decimal b) {
    if (a.kind == KIND_NAN || b.kind == KIND_NAN)
        return a.kind == KIND_NAN ? a : b;
    bool is_negative = a.is_negative != b.is_negative;
    if (a.kind == KIND_INFINITE || b.kind == KIND_INFINITE)
        return a.kind == KIND_ZERO || b.kind == KIND_ZERO
                   ? invalid_decimal
                   : (Decimal){KIND_INFINITE, .is_negative = is_negative};
    Natural product;
    set_product(&product, a.coefficient, b.coefficient);
    return decimal_of_natural(is_negative, &product, a.exponent + b.exponent);
}

// The dividend gets enough zeros for the quotient to be rounded. An exact quotient gives back as
// many of them as it can: 1 / 4 is 0.25, and not 0.2500000.
static Decimal divide_finite_decimals(bool is_negative, Decimal a, Decimal b) {
    int zeros = DIGITS_BEFORE_ROUNDING + count_digits(b.coefficient) - count_digits(a.coefficient);
    int shift = leading_zeros(b.coefficient); // long division wants the divisor's top bit set
    Natural dividend;
    set_product(&dividend, a.coefficient, (Unsigned128)1 << shift);
    multiply_by_power(&dividend, 10, zeros);
    Unsigned128 quotient = 0, remainder = 0;
    for (int i = dividend.count - 1; i >= 0; i--)
        quotient = quotient << 64 |
                   next_quotient_digit(&remainder, dividend.words[i], b.coefficient << shift);
    for (int step = 32; step && !remainder; step /= 2) {
        if (step <= zeros && quotient % ten_to_the(step) == 0) {
            quotient /= ten_to_the(step);
            zeros -= step;
        }
    }
    return finite_decimal(is_negative, quotient | (remainder != 0),
                          a.exponent - b.exponent - zeros);
}

Decimal divide_decimals(Decimal a, Decimal b) {
    if (a.kind == KIND_NAN || b.kind == KIND_NAN)
        return a.kind == KIND_NAN ? a : b;
    bool is_negative = a.is_negative != b.is_negative;
    if (a.kind == b.kind)
        return a.kind == KIND_FINITE ? divide_finite_decimals(is_negative, a, b) : invalid_decimal;
    if (a.kind > b.kind)
        return (Decimal){KIND_INFINITE, .is_negative = is_negative};
    return finite_decimal(is_negative, 0,
                          b.kind == KIND_INFINITE ? -FAR_EXPONENT : a.exponent - b.exponent);
}
