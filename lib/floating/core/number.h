// The arithmetic that the compiler and the runtime library share.
//
// A floating value is a sign, an exponent and a significand, packed into one word. In binary32,
// 6.5 = 1.101 (binary) * 2^2 is
//
//     0   10000001   10100000000000000000000
//   sign   2 + 127   what follows the "1."
//
// The least exponent marks zero and the subnormal numbers, which lack the leading 1. The greatest
// marks infinity or, with any other bit set, a NaN ("not a number"), whose bits are its payload.
//
// IEEE 754 asks one thing of each operation: the exact result, rounded once. So every operation
// unpacks its operands into one roomy form, a Number, computes there, and packs the result, which
// is the only rounding. An exact result may be endless, as 1/3 is, but rounding only has to know
// whether what it drops is less than half a unit, exactly half, or more. It is enough to keep a few
// bits beyond the format's, and to set the lowest if anything below it was not zero: the "sticky"
// bit. Rounded to four bits, 1.000|100 is a tie and goes to the even 1.000, while 1.000|101, with
// its sticky bit, goes up to 1.001.
//
// packing.h and operations.h hold the code. It is compiled twice, because a program rounds in the
// processor's current mode and raises its flags, while the compiler always rounds to nearest and
// must not depend on its host. Whoever includes them has defined what long_division.h needs, and:
//
//     Rounding current_rounding(void);
//     void raise_exceptions(int exceptions);
//     bool is_trapped(int exception);
//     static const Manners manners;
#pragma once

#include "lib/floating/core/halves.h"
#include "lib/floating/format.h"

#include <stdbool.h>

// The exception flags, numbered as in x86's <fenv.h>.
enum {
    EXCEPTION_INVALID = 0x01,
    EXCEPTION_SUBNORMAL_OPERAND = 0x02, // which only the processor has
    EXCEPTION_DIVIDE_BY_ZERO = 0x04,
    EXCEPTION_OVERFLOW = 0x08,
    EXCEPTION_UNDERFLOW = 0x10,
    EXCEPTION_INEXACT = 0x20,
};

typedef enum Rounding {
    ROUND_TO_NEAREST,
    ROUND_DOWN,
    ROUND_UP,
    ROUND_TO_ZERO,
    ROUND_TIES_AWAY, // only in decimal
} Rounding;

// What IEEE 754 leaves to each processor.
typedef struct Manners {
    enum {
        GREATER_PAYLOAD, // of two NaNs, as on the x87, whose new NaN is negative
        SIGNALLING_NAN_OR_FIRST,
        ALWAYS_DEFAULT_NAN, // no payload survives
    } nan_choice;
    bool is_tiny_before_rounding;
} Manners;

// In order of magnitude.
typedef enum Kind { KIND_ZERO, KIND_FINITE, KIND_INFINITE, KIND_NAN } Kind;

// A finite number is significand * 2^exponent, and unpacking sets the significand's top bit.
// The significand of a NaN is its payload, which starts at the top with the quiet bit.
typedef struct Number {
    Kind kind;
    bool is_negative;
    int exponent;
    Unsigned128 significand;
    bool was_subnormal; // before it was unpacked
} Number;

#define TOP_BIT ((Unsigned128)1 << 127)

Number unpack_number(FloatingFormat format, Unsigned128 bits);

// Rounds in the current mode, and raises the exceptions that go with that.
Unsigned128 pack_number(FloatingFormat format, Number number);

static inline bool is_signalling(Number number) {
    return number.kind == KIND_NAN && !(number.significand & TOP_BIT);
}

// The lowest bit of the result remembers whether any bit that was lost was a one.
static inline Unsigned128 shift_right_sticky(Unsigned128 value, int count) {
    if (count >= 128)
        return value != 0;
    return count ? value >> count | (value << (128 - count) != 0) : value;
}
