// Decimal floating point (IEEE 754-2008), which the compiler and the runtime library share.
//
// A decimal value is a whole coefficient times a power of ten, so 0.1 is exact. It is not
// normalised: 1.5 is 15 * 10^-1 and 1.50 is 150 * 10^-2. They are equal, but each remembers its
// "quantum", the worth of its last digit, and arithmetic keeps that as one does on paper:
// 1.50 + 1.2 is 2.70, and 1.50 * 1.2 is 1.800. Each operation has such a preferred exponent. A
// result that is exact comes as near to it as it can, and any other has all the digits that fit.
//
// The plan is that of number.h: unpack, compute with a few digits to spare, and round once while
// packing. Even the sticky bit works as it does there. Setting the lowest bit of a coefficient
// changes only its last digit, and leaves that neither 0 nor, with the digit before it, a half.
//
// The decimal_*.h files hold the code. Whoever includes them has defined what long_division.h needs
// and `Rounding decimal_rounding(void)`, which is called only when a result depends on the answer.
#pragma once

#include "lib/floating/core/natural.h"
#include "lib/floating/core/number.h"

enum {
    MOST_DECIMAL_PRECISION = 34,
    DIGITS_BEFORE_ROUNDING = MOST_DECIMAL_PRECISION + 2, // the fewest, if there is a sticky bit
    DIGITS_IN_128_BITS = 38,
    FAR_EXPONENT = 20000, // beyond the range of every format, whatever the coefficient
};

// A zero has an exponent too. The coefficient of a NaN is its payload, as the widest format has it.
typedef struct Decimal {
    Kind kind;
    bool is_negative;
    bool is_signalling, was_subnormal; // before it was unpacked
    int exponent;
    Unsigned128 coefficient;
} Decimal;

static inline Decimal finite_decimal(bool is_negative, Unsigned128 coefficient, int exponent) {
    return (Decimal){coefficient ? KIND_FINITE : KIND_ZERO, is_negative, .exponent = exponent,
                     .coefficient = coefficient};
}

// Rounded toward zero.
static inline int digits_in_bits(int bits) {
    enum { LOG10_OF_2 = 301029996, LOG_UNIT = 1000000000 };
    return (int)((int64_t)bits * LOG10_OF_2 / LOG_UNIT);
}

// ---- decimal_packing.h

Unsigned128 ten_to_the(int power);   // from 0 to DIGITS_IN_128_BITS
int count_digits(Unsigned128 value); // 0 has none

Decimal unpack_decimal(FloatingFormat format, Unsigned128 bits);
Unsigned128 pack_decimal(FloatingFormat format, Decimal decimal); // a NaN comes out quiet

// natural * 10^exponent, with a sticky bit for the digits that do not fit. It spoils `natural`.
Decimal decimal_of_natural(bool is_negative, Natural *natural, int exponent);

// ---- decimal_operations.h

Decimal add_decimals(Decimal a, Decimal b);
Decimal subtract_decimals(Decimal a, Decimal b);
Decimal multiply_decimals(Decimal a, Decimal b);
Decimal divide_decimals(Decimal a, Decimal b);
FloatingOrder compare_decimals(Decimal a, Decimal b);

// ---- decimal_conversions.h. A NaN keeps only its sign.

Decimal decimal_of_number(Number exact);
Number number_of_decimal(Decimal decimal);

// The magnitude of a finite value, without its fraction.
void take_whole_part(Natural *whole, Decimal decimal);

// The same as a Number whose exponent is 0, or as an infinity if it needs more than 128 bits.
Number truncate_decimal(Decimal decimal);
