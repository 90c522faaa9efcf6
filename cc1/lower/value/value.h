// Operations on values that are already lowered. None of them walks the tree.
//
// The files call one another because the types are made of one another: a vector's lanes and a
// complex number's parts take the ordinary operators, and some operators are calls.
#pragma once

#include "cc1/lower/lowering.h"

// ---- access.c: reading and writing objects

// An object in FORM_MEMORY stands for its own value, and is read by whatever uses that.
Rvalue load_rvalue(Lowering *lower, Lvalue source);

// For an object of the program's. If it is volatile or a number it is read here, whole and just
// once.
Rvalue read_object(Lowering *lower, Lvalue source);

// `value` has the target's type. The result is what the target then holds.
Rvalue store_rvalue(Lowering *lower, Lvalue target, Rvalue value);

// The address of the value, which is put in a temporary unless it is in memory already.
Value rvalue_address(Lowering *lower, Rvalue value);

// The value in a temporary of its own, where nothing can change it.
Lvalue copy_to_temporary(Lowering *lower, Rvalue value);

Rvalue constant_rvalue(Lowering *lower, Type *type, Bits bits);
Rvalue zero_rvalue(Lowering *lower, Type *type);
Value size_in_bytes(Lowering *lower, const Type *type);

// Exactly `size` bytes, from 1 to 8, as an I32 or, for more than 4, an I64.
Value load_bytes(Lowering *lower, Value address, unsigned size, uint32_t alignment, unsigned flags);
void store_bytes(Lowering *lower, Value address, Value value, unsigned size, uint32_t alignment,
                 unsigned flags);
bool is_misaligned(Lvalue object);

static inline unsigned access_flags(const Type *type) {
    return holds_volatile(type) ? IR_VOLATILE : 0;
}

// ---- remote.c: objects that no ordinary load or store reaches

static inline bool is_remote(Lvalue object) {
    return UNLIKELY(object.type->qualifiers & (QUALIFIER_SPACES | QUALIFIER_REVERSED) ||
                    object.reg);
}

Rvalue load_remotely(Lowering *lower, Lvalue source);
Rvalue store_remotely(Lowering *lower, Lvalue target, Rvalue value);

// The whole register. `guarded` is as `read_registers` in IrAsm.
Rvalue copy_register(Lowering *lower, Register reg, RegisterSet guarded, bool is_volatile);

// ---- reversed.c: those of them that are big-endian

Rvalue load_reversed(Lowering *lower, Lvalue source);
Rvalue store_reversed(Lowering *lower, Lvalue target, Rvalue value);

// ---- bit_field.c

Rvalue load_bit_field(Lowering *lower, Lvalue source);
Rvalue store_bit_field(Lowering *lower, Lvalue target, Rvalue value);

// ---- arithmetic.c, and the files that it turns to for some types

// The operands are as the tree's binary operators take them. `operation` is from EXPR_ADD to
// EXPR_SHIFT_RIGHT; a comparison gives an I32.
Rvalue apply_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right);
Rvalue apply_unary(Lowering *lower, ExprKind operation, Rvalue operand); // - and ~
Value apply_comparison(Lowering *lower, ExprKind comparison, Rvalue left, Rvalue right);

// The IR's names for an operator on operands of this type.
Opcode opcode_for(ExprKind operation, const Type *type);
Condition condition_for(ExprKind comparison, const Type *type);

// As apply_binary, but a signed integer that overflows wraps round, as in an atomic object or a
// vector's lane.
Rvalue apply_wrapping(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right);

// What an EXPR_MODIFY makes of the old value.
Rvalue modified_value(Lowering *lower, const Expr *modification, Rvalue old, Rvalue right);

// An I32 that is 1 if the scalar is not zero, and otherwise 0.
Value truth_of(Lowering *lower, Rvalue value);

// The low `width` bits of an integer, extended again.
Rvalue keep_low_bits(Lowering *lower, Rvalue integer, unsigned width, bool is_unsigned);

// Brings the result of an operation back into the range of a _BitInt.
static inline Rvalue wrap_to_type(Lowering *lower, Rvalue value) {
    if (LIKELY(value.type->kind != TYPE_BIT_INT))
        return value;
    return keep_low_bits(lower, value, value.type->width, value.type->is_unsigned);
}

// A quiet comparison raises no exception for a NaN.
Value compare_floating(Lowering *lower, Condition condition, Rvalue left, Rvalue right,
                       bool is_quiet);

// The letters by which the runtime library names a floating type, such as "df" for double.
const char *floating_mode(const Type *type);

// half.c. A _Float16 is converted to or from another real type, and computed with as a float.
Rvalue half_to_float(Lowering *lower, Rvalue half);
Rvalue round_to_half(Lowering *lower, Rvalue value, Type *type);

// wide.c
Rvalue wide_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right);
Value wide_compare(Lowering *lower, Condition condition, Rvalue left, Rvalue right);
Rvalue wide_select(Lowering *lower, Value condition, Rvalue if_true, Rvalue if_false);

// multiword.c. The last two take integers of any type.
Rvalue multiword_constant(Lowering *lower, Type *type, Bits bits);
Rvalue multiword_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right);
Rvalue multiword_unary(Lowering *lower, ExprKind operation, Rvalue operand);
Value multiword_compare(Lowering *lower, ExprKind comparison, Rvalue left, Rvalue right);
Rvalue multiword_low_bits(Lowering *lower, Rvalue integer, unsigned width, bool is_unsigned);
Rvalue multiword_convert(Lowering *lower, Rvalue value, Type *type);
// Adds, subtracts or multiplies. `overflowed` gets an I32 that is 1 if the result is not exact.
Rvalue multiword_exactly(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right, Type *type,
                         Value *overflowed);

// complex.c
Rvalue complex_part(Lowering *lower, Rvalue value, bool is_imaginary);
Rvalue make_complex(Lowering *lower, Type *type, Rvalue real, Rvalue imaginary);
Rvalue complex_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right);
Rvalue complex_unary(Lowering *lower, ExprKind operation, Rvalue operand);
Value complex_compare(Lowering *lower, ExprKind comparison, Rvalue left, Rvalue right);
Rvalue complex_convert(Lowering *lower, Rvalue value, Type *type); // from, to, or both

// vector.c. A `type` is the result's; vector_binary does comparisons too.
bool has_ir_operations(const Type *vector); // or else it is worked on in memory
Rvalue vector_binary(Lowering *lower, ExprKind operation, Type *type, Rvalue left, Rvalue right);
Rvalue vector_unary(Lowering *lower, ExprKind operation, Rvalue operand);
Rvalue vector_convert(Lowering *lower, Rvalue value, Type *type);
Rvalue vector_splat(Lowering *lower, Rvalue element, Type *type);
// Both choose lanes from two vectors that are laid end to end. An index may be ANY_LANE.
Rvalue vector_shuffle(Lowering *lower, Rvalue first, Rvalue second, Rvalue mask);
Rvalue vector_rearrange(Lowering *lower, Rvalue first, Rvalue second, const uint8_t *indexes,
                        Type *type);

// ---- convert.c

Rvalue convert_rvalue(Lowering *lower, Rvalue value, Type *type);
Rvalue convert_floating_by_call(Lowering *lower, Rvalue value, Type *type);
Rvalue reinterpret_rvalue(Lowering *lower, Rvalue value, Type *type); // of the same size

// The bits of a value of up to 8 bytes, as an integer of that size.
Value bits_of(Lowering *lower, Rvalue value);
