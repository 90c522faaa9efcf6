// Arithmetic on integers of any width. It is compiled twice: the compiler folds constants with it,
// and programs call it in the runtime library.
//
// It is the arithmetic of school, with digits of 32 bits, so that the product of two fits in 64. A
// number is in two's complement, and is read as if its sign went on for ever: -2 is ...FFFFFFFF
// FFFFFFFE. Then adding, subtracting and multiplying are the same with a sign or without, operands
// may differ in width, and a result is right in as many digits as one cares to work out.
//
// A result never shares memory with an operand.
#pragma once

#include "lib/bit_int/calls.h"
#include "lib/floating/core/number.h"

typedef struct Digits {
    uint32_t *at;
    unsigned count, width;
    bool is_signed;
} Digits;

static const Digits no_digits = {0};

static inline unsigned digits_for(unsigned width) {
    return (width + DIGIT_BITS - 1) / DIGIT_BITS;
}

static inline Digits whole_digits(uint32_t *at, unsigned count, bool is_signed) {
    return (Digits){at, count, count * DIGIT_BITS, is_signed};
}

// As compiled code passes a number: see calls.h.
static inline Digits shaped(uint32_t *at, uint32_t shape) {
    return (Digits){at, shape / SHAPE_ONE_DIGIT, shape & SHAPE_WIDTH, shape & SHAPE_IS_SIGNED};
}

static inline bool digits_are_negative(Digits number) {
    unsigned top = number.width - 1;
    return number.is_signed && number.at[top / DIGIT_BITS] >> top % DIGIT_BITS & 1;
}

static inline uint32_t digit_of(Digits number, unsigned index) {
    if (index < number.width / DIGIT_BITS)
        return number.at[index];
    uint32_t sign = digits_are_negative(number) ? UINT32_MAX : 0;
    if (index >= digits_for(number.width))
        return sign;
    uint32_t spare = UINT32_MAX << number.width % DIGIT_BITS;
    return (number.at[index] & ~spare) | (sign & spare);
}

static inline void extend_digits(Digits number) {
    for (unsigned i = number.width / DIGIT_BITS; i < number.count; i++)
        number.at[i] = digit_of(number, i);
}

// Of a number that is not negative.
static inline unsigned significant_bits_of(Digits number) {
    for (unsigned i = digits_for(number.width); i; i--)
        if (digit_of(number, i - 1))
            return i * DIGIT_BITS - __builtin_clz(digit_of(number, i - 1));
    return 0;
}

// Less than zero, zero or more, as strcmp's result is.
static inline int compare_digits(Digits left, Digits right) {
    if (digits_are_negative(left) != digits_are_negative(right))
        return digits_are_negative(left) ? -1 : 1;
    for (unsigned i = digits_for(left.width > right.width ? left.width : right.width); i--;)
        if (digit_of(left, i) != digit_of(right, i))
            return digit_of(left, i) < digit_of(right, i) ? -1 : 1;
    return 0;
}

// To the right if `places` is negative. A shift by 0 is a conversion.
static inline void shift_digits(Digits result, Digits source, int64_t places) {
    unsigned within = (uint64_t)places % DIGIT_BITS;
    int64_t from = -(places - within) / DIGIT_BITS;
    uint32_t below = from > 0 ? digit_of(source, from - 1) : 0;
    for (unsigned i = 0; i < digits_for(result.width); i++, from++) {
        uint32_t digit = from < 0 ? 0 : digit_of(source, from);
        result.at[i] = within ? digit << within | below >> (DIGIT_BITS - within) : digit;
        below = digit;
    }
    extend_digits(result);
}

// To subtract is to add the complement, and one more.
static inline void add_digits(Digits result, Digits left, Digits right, bool subtracts) {
    uint64_t sum = subtracts;
    for (unsigned i = 0; i < digits_for(result.width); i++, sum >>= DIGIT_BITS) {
        sum += (uint64_t)digit_of(left, i) + (subtracts ? ~digit_of(right, i) : digit_of(right, i));
        result.at[i] = (uint32_t)sum;
    }
    extend_digits(result);
}

static inline void take_magnitude(Digits result, Digits number) {
    add_digits(result, no_digits, number, digits_are_negative(number));
}

static inline void multiply_digits(Digits result, Digits left, Digits right) {
    unsigned count = digits_for(result.width);
    for (unsigned i = 0; i < count; i++)
        result.at[i] = 0;
    for (unsigned row = 0; row < count; row++) {
        uint32_t factor = digit_of(right, row);
        uint64_t sum = 0;
        for (unsigned i = row; factor && i < count; i++, sum >>= DIGIT_BITS) {
            sum += (uint64_t)factor * digit_of(left, i - row) + result.at[i];
            result.at[i] = (uint32_t)sum;
        }
    }
    extend_digits(result);
}

// One step of long division. `rest` has one digit more than the divisor, whose top bit is set. A
// guess from the top digits alone is then at most two too high, and taking off too much shows as a
// borrow. Afterwards the top digit of `rest` is free.
static inline uint32_t take_quotient_digit(uint32_t *rest, const uint32_t *divisor,
                                           unsigned count) {
    uint64_t guess = ((uint64_t)rest[count] << DIGIT_BITS | rest[count - 1]) / divisor[count - 1];
    guess = guess > UINT32_MAX ? UINT32_MAX : guess;
    uint64_t owed = 0;
    for (unsigned i = 0; i < count; i++) {
        owed += guess * divisor[i];
        uint32_t taken = (uint32_t)owed;
        owed = (owed >> DIGIT_BITS) + (rest[i] < taken);
        rest[i] -= taken;
    }
    for (uint64_t top = rest[count]; top < owed; guess--) {
        uint64_t sum = 0;
        for (unsigned i = 0; i < count; i++, sum >>= DIGIT_BITS) {
            sum += (uint64_t)rest[i] + divisor[i];
            rest[i] = (uint32_t)sum;
        }
        top += sum;
    }
    return (uint32_t)guess;
}

// The magnitudes are divided. All three numbers have one width, and `right` is not zero.
static inline void divide_digits(Digits result, Digits left, Digits right, bool wants_remainder,
                                 uint32_t *scratch) {
    unsigned count = digits_for(result.width);
    Digits magnitude = whole_digits(result.at, count, false),
           rest = whole_digits(scratch, count + 1, false),
           divisor = whole_digits(scratch + count + 1, count, false);
    take_magnitude(magnitude, right);
    unsigned bits = significant_bits_of(magnitude), length = digits_for(bits);
    int scaling = length * DIGIT_BITS - bits;
    shift_digits(divisor, magnitude, scaling);
    take_magnitude(magnitude, left);
    shift_digits(rest, magnitude, scaling);
    for (unsigned i = count - length + 1; i--;)
        rest.at[i + length] = take_quotient_digit(rest.at + i, divisor.at, length);

    Digits answer = divisor;
    if (wants_remainder)
        shift_digits(answer, whole_digits(rest.at, length, false), -scaling);
    else
        answer = whole_digits(rest.at + length, count - length + 1, false);
    add_digits(result, no_digits, answer,
               digits_are_negative(left) != (!wants_remainder && digits_are_negative(right)));
}

// How many digits of `scratch` the functions here need, for operands of these widths.
static inline unsigned scratch_for(unsigned left_width, unsigned right_width) {
    return digits_for(left_width) + digits_for(right_width) + 1;
}

static inline void compute_digits(DigitOperation operation, Digits result, Digits left,
                                  Digits right, uint32_t *scratch) {
    switch (operation) {
    case DIGITS_ADD:
    case DIGITS_SUBTRACT: add_digits(result, left, right, operation == DIGITS_SUBTRACT); break;
    case DIGITS_MULTIPLY: multiply_digits(result, left, right); break;
    case DIGITS_DIVIDE:
    case DIGITS_REMAINDER:
        divide_digits(result, left, right, operation == DIGITS_REMAINDER, scratch);
        break;
    default:
        for (unsigned i = 0; i < digits_for(result.width); i++) {
            uint32_t a = digit_of(left, i), b = digit_of(right, i);
            result.at[i] = operation == DIGITS_AND ? a & b : operation == DIGITS_OR ? a | b : a ^ b;
        }
        extend_digits(result);
    }
}

// False if the value changes.
static inline bool convert_digits(Digits result, Digits source) {
    shift_digits(result, source, 0);
    return !compare_digits(result, source);
}

// Adds, subtracts or multiplies, and tells whether the exact result does not fit.
static inline bool digits_overflow(DigitOperation operation, Digits result, Digits left,
                                   Digits right, uint32_t *scratch) {
    Digits exact = whole_digits(scratch, scratch_for(left.width, right.width), true);
    compute_digits(operation, exact, left, right, scratch);
    return !convert_digits(result, exact);
}

// ---- Floating values

enum { SIGNIFICAND_DIGITS = 4, SIGNIFICAND_BITS = SIGNIFICAND_DIGITS * DIGIT_BITS };

// The top bits, with a sticky one for the rest. See lib/floating/core/number.h.
static inline Number number_of_digits(Digits integer, uint32_t *scratch) {
    Digits magnitude = whole_digits(scratch, digits_for(integer.width), false);
    take_magnitude(magnitude, integer);
    unsigned bits = significant_bits_of(magnitude);
    int exponent = bits > SIGNIFICAND_BITS ? bits - SIGNIFICAND_BITS : 0;
    uint32_t top[SIGNIFICAND_DIGITS];
    shift_digits(whole_digits(top, SIGNIFICAND_DIGITS, false), magnitude, -exponent);
    magnitude.width = exponent;
    top[0] |= significant_bits_of(magnitude) != 0;
    return (Number){bits ? KIND_FINITE : KIND_ZERO, digits_are_negative(integer), exponent,
                    .significand = join_halves((uint64_t)top[3] << DIGIT_BITS | top[2],
                                               (uint64_t)top[1] << DIGIT_BITS | top[0])};
}

static inline Digits split_into_digits(uint32_t *at, uint64_t low, uint64_t high, bool is_signed) {
    for (unsigned i = 0; i < SIGNIFICAND_DIGITS; i++)
        at[i] = (uint32_t)((i < 2 ? low : high) >> i % 2 * DIGIT_BITS);
    return whole_digits(at, SIGNIFICAND_DIGITS, is_signed);
}

static inline void saturate_digits(Digits result, bool is_least) {
    unsigned top = result.width - 1;
    for (unsigned i = 0; i < digits_for(result.width); i++)
        result.at[i] = is_least ? 0 : UINT32_MAX;
    result.at[top / DIGIT_BITS] ^= (uint32_t)result.is_signed << top % DIGIT_BITS;
    extend_digits(result);
}

// The magnitude is no wider than the result. False, with the nearest value, if it does not fit.
static inline bool give_sign(Digits result, Digits magnitude, bool is_negative) {
    add_digits(result, no_digits, magnitude, is_negative);
    if (digits_are_negative(result) == is_negative || !significant_bits_of(magnitude))
        return true;
    saturate_digits(result, is_negative);
    return false;
}

// Rounds toward zero, and says whether the result fits. A value out of range gives the nearest one
// in range, and a NaN gives 0.
static inline bool digits_of_number(Digits result, Number number, uint32_t *scratch) {
    if (number.kind == KIND_ZERO || number.kind == KIND_NAN) {
        convert_digits(result, no_digits);
        return number.kind == KIND_ZERO;
    }
    if (number.kind == KIND_FINITE && number.exponent + SIGNIFICAND_BITS <= (int)result.width) {
        uint32_t top[SIGNIFICAND_DIGITS];
        Digits magnitude = whole_digits(scratch, digits_for(result.width), false);
        shift_digits(magnitude,
                     split_into_digits(top, low_half(number.significand),
                                       high_half(number.significand), false),
                     number.exponent);
        return give_sign(result, magnitude, number.is_negative);
    }
    saturate_digits(result, number.is_negative);
    return false;
}
