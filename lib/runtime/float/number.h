// Floating point in software. Every operation unpacks its operands into one roomy form, computes a
// result that is exact but for a sticky lowest bit, and packs it, which is the only rounding.
#pragma once

#include "lib/runtime/runtime.h"

// The exception flags, numbered as in the processor's MXCSR register and in <fenv.h>.
enum {
    EXCEPTION_INVALID = 0x01,
    EXCEPTION_SUBNORMAL_OPERAND = 0x02, // which only the processor has
    EXCEPTION_DIVIDE_BY_ZERO = 0x04,
    EXCEPTION_OVERFLOW = 0x08,
    EXCEPTION_UNDERFLOW = 0x10,
    EXCEPTION_INEXACT = 0x20,
};

void __sfp_handle_exceptions(int exceptions);

typedef enum Format { FORMAT_FLOAT, FORMAT_DOUBLE, FORMAT_EXTENDED, FORMAT_QUAD } Format;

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

// A value of any format, and its representation.
typedef union Bits {
    Unsigned128 bits;
    float as_float;
    double as_double;
    long double as_extended;
    _Float128 as_quad;
} Bits;

Number __mini_unpack(Format format, Unsigned128 bits);

// Rounds in the current mode, and raises the exceptions that go with that.
Unsigned128 __mini_pack(Format format, Number number);

typedef enum Rounding { ROUND_TO_NEAREST, ROUND_DOWN, ROUND_UP, ROUND_TO_ZERO } Rounding;

static inline Rounding current_rounding(void) {
    enum { ROUNDING_FIELD_SHIFT = 13 };
    return __mini_read_mxcsr() >> ROUNDING_FIELD_SHIFT & 3;
}

// Whether the program has asked for a signal, as feenableexcept does.
static inline bool is_trapped(int exception) {
    enum { MASK_FIELD_SHIFT = 7 };
    return !(__mini_read_mxcsr() >> MASK_FIELD_SHIFT & exception);
}

// Every operation reports these, unless it meets a NaN, divides by zero or gives an integer.
static inline void note_subnormals(Number a, Number b) {
    if (a.was_subnormal || b.was_subnormal)
        __sfp_handle_exceptions(EXCEPTION_SUBNORMAL_OPERAND);
}

static inline bool is_signalling(Number number) {
    return number.kind == KIND_NAN && !(number.significand & TOP_BIT);
}

// The lowest bit of the result remembers whether any bit that was lost was a one.
static inline Unsigned128 shift_right_sticky(Unsigned128 value, int count) {
    if (count >= 128)
        return value != 0;
    return count ? value >> count | (value << (128 - count) != 0) : value;
}

static inline Number unpack_float(float value) {
    return __mini_unpack(FORMAT_FLOAT, (Bits){.as_float = value}.bits);
}

static inline Number unpack_double(double value) {
    return __mini_unpack(FORMAT_DOUBLE, (Bits){.as_double = value}.bits);
}

static inline Number unpack_extended(long double value) {
    return __mini_unpack(FORMAT_EXTENDED, (Bits){.as_extended = value}.bits);
}

static inline Number unpack_quad(_Float128 value) {
    return __mini_unpack(FORMAT_QUAD, (Bits){.as_quad = value}.bits);
}

static inline float pack_float(Number number) {
    return (Bits){__mini_pack(FORMAT_FLOAT, number)}.as_float;
}

static inline double pack_double(Number number) {
    return (Bits){__mini_pack(FORMAT_DOUBLE, number)}.as_double;
}

static inline long double pack_extended(Number number) {
    return (Bits){__mini_pack(FORMAT_EXTENDED, number)}.as_extended;
}

static inline _Float128 pack_quad(Number number) {
    return (Bits){__mini_pack(FORMAT_QUAD, number)}.as_quad;
}
