// The four operations on Numbers. The 113 bits of binary128 leave 15 spare at the bottom of a
// significand, which is more than enough for the guard bits and the sticky bit. Whoever includes
// this has also defined note_subnormals, which is told of each operation's operands.
#pragma once

#include "lib/floating/core/long_division.h"
#include "lib/floating/core/number.h"

static Number invalid(void) {
    raise_exceptions(EXCEPTION_INVALID);
    return (Number){KIND_NAN, .is_negative = manners.nan_choice == GREATER_PAYLOAD,
                    .significand = TOP_BIT};
}

static bool has_nan(Number a, Number b) {
    return a.kind == KIND_NAN || b.kind == KIND_NAN;
}

static Number propagate_nan(Number a, Number b) {
    if (is_signalling(a) || is_signalling(b))
        raise_exceptions(EXCEPTION_INVALID);
    if (manners.nan_choice == SIGNALLING_NAN_OR_FIRST && a.kind == KIND_NAN)
        return is_signalling(b) && !is_signalling(a) ? b : a;
    return b.kind != KIND_NAN || (a.kind == KIND_NAN && a.significand >= b.significand) ? a : b;
}

static Number cancelled(void) {
    return (Number){KIND_ZERO, .is_negative = current_rounding() == ROUND_DOWN};
}

// The first shift leaves room for a carry.
static Number add_finite(Number larger, Number smaller) {
    Unsigned128 aligned =
        shift_right_sticky(smaller.significand >> 1, larger.exponent - smaller.exponent);
    Number sum = larger;
    sum.exponent++;
    sum.significand >>= 1;
    sum.significand += larger.is_negative == smaller.is_negative ? aligned : -aligned;
    return sum.significand ? sum : cancelled();
}

static Number add(Number a, Number b) {
    if (has_nan(a, b))
        return propagate_nan(a, b);
    note_subnormals(a, b);
    if (a.kind != b.kind)
        return a.kind > b.kind ? a : b;
    if (a.kind != KIND_FINITE && a.is_negative == b.is_negative)
        return a;
    if (a.kind != KIND_FINITE)
        return a.kind == KIND_ZERO ? cancelled() : invalid();
    bool a_is_larger =
        a.exponent != b.exponent ? a.exponent > b.exponent : a.significand > b.significand;
    return a_is_larger ? add_finite(a, b) : add_finite(b, a);
}

// The top half of a 256-bit product, with a sticky bit for the bottom half.
static Unsigned128 multiply_significands(Unsigned128 a, Unsigned128 b) {
    Unsigned128 low, high = multiply_wide(a, b, &low);
    return high | (low != 0);
}

static Number multiply(Number a, Number b) {
    if (has_nan(a, b))
        return propagate_nan(a, b);
    note_subnormals(a, b);
    bool has_zero = a.kind == KIND_ZERO || b.kind == KIND_ZERO;
    bool has_infinity = a.kind == KIND_INFINITE || b.kind == KIND_INFINITE;
    bool is_negative = a.is_negative != b.is_negative;
    if (has_zero && has_infinity)
        return invalid();
    if (has_zero || has_infinity)
        return (Number){has_zero ? KIND_ZERO : KIND_INFINITE, .is_negative = is_negative};
    return (Number){KIND_FINITE, is_negative, a.exponent + b.exponent + 128,
                    .significand = multiply_significands(a.significand, b.significand)};
}

// a * 2^127 / b, with a sticky bit for the remainder.
static Unsigned128 divide_significands(Unsigned128 a, Unsigned128 b) {
    Unsigned128 remainder = a >> 1;
    uint64_t high = next_quotient_digit(&remainder, 0, b);
    uint64_t low = next_quotient_digit(&remainder, 0, b);
    return join_halves(high, low | (remainder != 0));
}

static Number divide(Number a, Number b) {
    if (has_nan(a, b))
        return propagate_nan(a, b);
    if (b.kind != KIND_ZERO)
        note_subnormals(a, b);
    bool is_negative = a.is_negative != b.is_negative;
    if (a.kind == KIND_FINITE && b.kind == KIND_FINITE)
        return (Number){KIND_FINITE, is_negative, a.exponent - b.exponent - 127,
                        .significand = divide_significands(a.significand, b.significand)};
    if (a.kind == b.kind)
        return invalid();
    if (a.kind == KIND_FINITE && b.kind == KIND_ZERO)
        raise_exceptions(EXCEPTION_DIVIDE_BY_ZERO);
    return (Number){a.kind > b.kind ? KIND_INFINITE : KIND_ZERO, .is_negative = is_negative};
}
