// Arithmetic on the values of real types, exactly as the program would do it.
#pragma once

#include "cc1/sema/ast.h"

__extension__ typedef __int128 Wide;
__extension__ typedef unsigned __int128 UnsignedWide;

typedef enum Outcome {
    OUTCOME_EXACT,
    OUTCOME_OVERFLOW,  // an integer wrapped, or a floating operation raised an exception
    OUTCOME_UNDEFINED, // there is no result, as of 1 / 0
} Outcome;

static inline UnsignedWide wide_of(Bits bits) {
    return (UnsignedWide)bits.high << 64 | bits.low;
}

static inline Bits bits_of(UnsignedWide value) {
    return (Bits){(uint64_t)value, (uint64_t)(value >> 64)};
}

static inline bool is_negative_integer(Bits value, const Type *type) {
    return !type->is_unsigned && (int64_t)value.high < 0;
}

// Cuts a value to `width` bits, and extends it again.
Bits wrap_integer(UnsignedWide value, unsigned width, bool is_unsigned);

// Whether an integer of type `from` keeps its value in `width` bits.
bool integer_fits(Bits value, const Type *from, unsigned width, bool is_unsigned);

bool is_zero(Bits value, const Type *type);

// `operation` is from EXPR_ADD to EXPR_GREATER_EQUAL, and `type` is that of the left operand.
Outcome fold_binary(ExprKind operation, const Type *type, Bits left, Bits right, Bits *result);
Outcome fold_negation(const Type *type, Bits value, Bits *result);
Outcome fold_conversion(Bits value, const Type *from, const Type *to, Bits *result);

// Floating values.

typedef enum FloatingClass {
    CLASS_NAN, // in the order of __builtin_fpclassify's arguments
    CLASS_INFINITE,
    CLASS_NORMAL,
    CLASS_SUBNORMAL,
    CLASS_ZERO,
} FloatingClass;

FloatingClass classify_floating(Bits value, const Type *type);
bool floating_sign(Bits value, const Type *type);
Bits with_floating_sign(Bits value, const Type *type, bool is_negative);
Bits floating_infinity(const Type *type);
Bits floating_nan(const Type *type, uint64_t payload, bool is_quiet);

// Reads as much of `text` as makes a number, correctly rounded, and says where that ends.
Bits parse_floating(const char *text, const Type *type, char **end);

// In decimal, for messages and dumps.
void put_number(Buffer *buffer, Bits value, const Type *type);
