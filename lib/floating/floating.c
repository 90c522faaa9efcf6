#include "lib/floating/floating.h"

#include "lib/floating/unpacked.h"

// ---- The surroundings that the core asks for. A compiler has one mode.

static _Thread_local bool was_rounded;

void floating_begin(void) {
    was_rounded = false;
}

bool floating_was_rounded(void) {
    return was_rounded;
}

void floating_note_rounding(void) {
    was_rounded = true;
}

static const Manners manners = {GREATER_PAYLOAD, false};

static Rounding current_rounding(void) {
    return ROUND_TO_NEAREST;
}

static void raise_exceptions(int exceptions) {
    was_rounded |= (exceptions & EXCEPTION_INEXACT) != 0;
}

static bool is_trapped(int exception) {
    (void)exception;
    return false;
}

static void note_subnormals(Number a, Number b) {
    (void)a, (void)b;
}

#include "lib/floating/core/operations.h"
#include "lib/floating/core/packing.h"

// ---- Taking values apart

static const Number new_nan = {KIND_NAN, .significand = TOP_BIT};

static Decimal decimal_of(FloatingFormat format, Bits value) {
    return unpack_decimal(format, wide_of(value));
}

// The extended format stores its leading bit, which may thus contradict the exponent. The processor
// takes a missing one for a NaN, and an extra one at its face value.
Number floating_unpack(FloatingFormat format, Bits value) {
    if (is_decimal_format(format))
        return number_of_decimal(decimal_of(format, value));
    if (format == FLOATING_EXTENDED) {
        bool has_leading_bit = value.low >> 63;
        bool has_exponent = value.high & exponent_of_infinity(&layouts[format]);
        if (has_exponent && !has_leading_bit)
            return new_nan;
        value.high |= has_leading_bit && !has_exponent;
    }
    return unpack_number(format, wide_of(value));
}

Bits floating_pack(FloatingFormat format, Number number) {
    return bits_of(is_decimal_format(format) ? pack_decimal(format, decimal_of_number(number))
                                             : pack_number(format, number));
}

static FloatingClass class_of(Kind kind, bool is_subnormal) {
    switch (kind) {
    case KIND_NAN: return FLOATING_NAN;
    case KIND_INFINITE: return FLOATING_INFINITE;
    case KIND_ZERO: return FLOATING_ZERO;
    default: return is_subnormal ? FLOATING_SUBNORMAL : FLOATING_NORMAL;
    }
}

FloatingClass floating_classify(FloatingFormat format, Bits value) {
    if (is_decimal_format(format)) {
        Decimal decimal = decimal_of(format, value);
        return class_of(decimal.kind, decimal.was_subnormal);
    }
    Number number = floating_unpack(format, value);
    return class_of(number.kind, number.was_subnormal);
}

bool floating_is_finite(FloatingFormat format, Bits value) {
    FloatingClass class = floating_classify(format, value);
    return class != FLOATING_NAN && class != FLOATING_INFINITE;
}

static int sign_bit(FloatingFormat format) {
    return is_decimal_format(format) ? decimal_sign_bit(format)
                                     : layouts[format].stored_bits + layouts[format].exponent_bits;
}

static Unsigned128 without_sign(FloatingFormat format, Bits value) {
    return wide_of(value) & ones(sign_bit(format));
}

bool floating_sign(FloatingFormat format, Bits value) {
    return wide_of(value) >> sign_bit(format) & 1;
}

Bits floating_with_sign(FloatingFormat format, Bits value, bool is_negative) {
    return bits_of(without_sign(format, value) | (Unsigned128)is_negative << sign_bit(format));
}

Bits floating_negate(FloatingFormat format, Bits value) {
    return floating_with_sign(format, value, !floating_sign(format, value));
}

Bits floating_infinity(FloatingFormat format) {
    return floating_pack(format, (Number){.kind = KIND_INFINITE});
}

Bits floating_nan(FloatingFormat format, Bits payload, bool is_quiet) {
    if (is_decimal_format(format))
        return decimal_nan(format, is_quiet);
    int quiet_bit = layouts[format].precision - 2;
    Unsigned128 fraction = (wide_of(payload) & ones(quiet_bit)) | (Unsigned128)is_quiet
                                                                      << quiet_bit;
    if (!fraction) // which would be an infinity
        fraction = (Unsigned128)1 << (quiet_bit - 1);
    return bits_of(wide_of(floating_infinity(format)) | fraction);
}

// ---- Arithmetic

FloatingOrder floating_compare(FloatingFormat format, Bits left, Bits right) {
    if (is_decimal_format(format))
        return compare_decimals(decimal_of(format, left), decimal_of(format, right));
    Number a = floating_unpack(format, left), b = floating_unpack(format, right);
    if (has_nan(a, b))
        return FLOATING_UNORDERED;
    if (a.kind == KIND_INFINITE && b.kind == KIND_INFINITE && a.is_negative == b.is_negative)
        return FLOATING_EQUAL;
    b.is_negative = !b.is_negative;
    Number difference = add(a, b);
    return difference.kind == KIND_ZERO ? FLOATING_EQUAL
           : difference.is_negative     ? FLOATING_LESS
                                        : FLOATING_GREATER;
}

// IEEE 754 leaves open which of two NaNs survives. Here it is the first in the two short formats,
// and in the others the one with the greater payload.
static Number surviving_nan(FloatingFormat format, Number a, Number b) {
    if (format == FLOATING_BINARY32 || format == FLOATING_BINARY64)
        return a.kind == KIND_NAN ? a : b;
    if (format == FLOATING_EXTENDED && a.kind == b.kind && a.significand == b.significand)
        return a.is_negative ? b : a;
    return propagate_nan(a, b);
}

static Bits apply(Number operation(Number, Number), Decimal in_decimal(Decimal, Decimal),
                  FloatingFormat format, Bits left, Bits right) {
    if (is_decimal_format(format))
        return bits_of(
            pack_decimal(format, in_decimal(decimal_of(format, left), decimal_of(format, right))));
    Number a = floating_unpack(format, left), b = floating_unpack(format, right);
    if (has_nan(a, b))
        return floating_pack(format, surviving_nan(format, a, b));
    Number result = operation(a, b);
    return floating_pack(format, result.kind == KIND_NAN ? new_nan : result);
}

static Number subtract(Number a, Number b) {
    b.is_negative = !b.is_negative;
    return add(a, b);
}

// Where two numbers cancel, the mode decides the sign of the zero.
static Bits note_cancelling(FloatingFormat format, Bits result, bool have_opposite_signs) {
    was_rounded |= have_opposite_signs && !without_sign(format, result);
    return result;
}

Bits floating_add(FloatingFormat format, Bits left, Bits right) {
    return note_cancelling(format, apply(add, add_decimals, format, left, right),
                           floating_sign(format, left) != floating_sign(format, right));
}

Bits floating_subtract(FloatingFormat format, Bits left, Bits right) {
    return note_cancelling(format, apply(subtract, subtract_decimals, format, left, right),
                           floating_sign(format, left) == floating_sign(format, right));
}

Bits floating_multiply(FloatingFormat format, Bits left, Bits right) {
    return apply(multiply, multiply_decimals, format, left, right);
}

Bits floating_divide(FloatingFormat format, Bits left, Bits right) {
    return apply(divide, divide_decimals, format, left, right);
}

// As by hand: each step brings down two bits of the operand and finds one bit of the root.
static Number square_root(Number number) {
    enum { STEPS = 120 }; // more than any precision, and few enough for the remainder to fit
    int odd = number.exponent & 1;
    Unsigned128 rest = number.significand >> odd, root = 0, remainder = 0;
    for (int i = 0; i < STEPS; i++, rest <<= 2) {
        remainder = remainder << 2 | rest >> 126;
        Unsigned128 trial = root << 2 | 1;
        root = root << 1 | (remainder >= trial);
        if (remainder >= trial)
            remainder -= trial;
    }
    return (Number){KIND_FINITE, .exponent = (number.exponent + odd) / 2 + 64 - STEPS,
                    .significand = root | (remainder != 0)};
}

Bits floating_square_root(FloatingFormat format, Bits value) {
    Number number = floating_unpack(format, value);
    if (number.is_negative && number.kind != KIND_ZERO && number.kind != KIND_NAN)
        return floating_pack(format, new_nan);
    return floating_pack(format, number.kind == KIND_FINITE ? square_root(number) : number);
}

// ---- Conversions

Bits floating_convert(FloatingFormat to, FloatingFormat from, Bits value) {
    if (to == from)
        return value;
    if (is_decimal_format(to) && is_decimal_format(from))
        return bits_of(pack_decimal(to, decimal_of(from, value)));
    return floating_pack(to, floating_unpack(from, value));
}

Bits floating_from_integer(FloatingFormat format, Bits integer, bool is_unsigned) {
    bool is_negative = !is_unsigned && (int64_t)integer.high < 0;
    Unsigned128 magnitude = is_negative ? -wide_of(integer) : wide_of(integer);
    return floating_pack(format, (Number){magnitude ? KIND_FINITE : KIND_ZERO, is_negative,
                                          .significand = magnitude});
}

bool floating_to_integer(FloatingFormat format, Bits value, unsigned width, bool is_unsigned,
                         Bits *result) {
    Number number = is_decimal_format(format) ? truncate_decimal(decimal_of(format, value))
                                              : floating_unpack(format, value);
    if (number.kind == KIND_NAN || number.kind == KIND_ZERO) {
        *result = (Bits){0};
        return number.kind == KIND_ZERO;
    }
    Unsigned128 largest = ~(Unsigned128)0 >> (128 - width) >> !is_unsigned;
    Unsigned128 limit = !number.is_negative ? largest : is_unsigned ? 0 : largest + 1;
    bool fits = number.kind == KIND_FINITE && number.exponent <= 0;
    Unsigned128 whole = fits && number.exponent > -128 ? number.significand >> -number.exponent : 0;
    if (!fits || whole > limit) {
        fits = false;
        whole = limit;
    }
    *result = bits_of(number.is_negative ? -whole : whole);
    return fits;
}

// 10^n is 5^n * 2^n.
Number scale_by_power_of_ten(Unsigned128 integer, int power) {
    Unsigned128 fives = 1, square = 5;
    for (int rest = power < 0 ? -power : power; rest; rest >>= 1, square *= square)
        if (rest & 1)
            fives *= square;
    Number a = normalize((Number){KIND_FINITE, .exponent = power, .significand = integer});
    Number b = normalize((Number){KIND_FINITE, .significand = fives});
    return power < 0 ? divide(a, b) : multiply(a, b);
}
