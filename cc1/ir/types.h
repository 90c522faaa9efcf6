// The types of values, and the conditions by which two are compared. What is true of each is a
// column of types.def or conditions.def, so nothing need depend on the order of their rows.
#pragma once

#include "cc1/vector_sizes.h"

#include <stdbool.h>
#include <stdint.h>

// ---- Types

// There is no type for pointers: an address is an integer, of its function's `pointer_type`.
typedef enum IrType {
#define IR_TYPE(id, name, size, properties) IR_##id,
#include "cc1/ir/types.def"
#undef IR_TYPE
    IR_TYPE_COUNT
} IrType;

typedef enum IrTypeProperty {
    IS_INTEGER = 1,
    IS_FLOATING = 2,
    IS_VECTOR = 4,
    // No arithmetic is done in it. It is only loaded, stored, compared, converted, passed to phis
    // and asm, taken as a parameter or a result, and used by the atomic operations.
    IS_NARROW = 8,
    IS_WIDE = 16,            // a constant keeps its bits apart: in `wide`, or a vector in `bytes`
    IS_PADDED = 32,          // a store writes only some of its bytes
    IS_BOUND_TO_MEMORY = 64, // no register can hold it for long, so it has no phis
} IrTypeProperty;

extern const uint8_t ir_type_sizes[IR_TYPE_COUNT], ir_type_properties[IR_TYPE_COUNT];

// The bytes that a value takes in memory.
static inline unsigned ir_size(IrType type) {
    return ir_type_sizes[type];
}

static inline bool ir_is_integer(IrType type) {
    return ir_type_properties[type] & IS_INTEGER;
}

static inline bool ir_is_floating(IrType type) {
    return ir_type_properties[type] & IS_FLOATING;
}

static inline bool ir_is_vector(IrType type) {
    return ir_type_properties[type] & IS_VECTOR;
}

static inline bool ir_is_narrow(IrType type) {
    return ir_type_properties[type] & IS_NARROW;
}

static inline bool ir_is_wide(IrType type) {
    return ir_type_properties[type] & IS_WIDE;
}

static inline bool ir_is_padded(IrType type) {
    return ir_type_properties[type] & IS_PADDED;
}

static inline bool ir_lives_in_register(IrType type) {
    return !(ir_type_properties[type] & IS_BOUND_TO_MEMORY);
}

static inline bool ir_is_smaller(IrType first, IrType second) {
    return ir_size(first) < ir_size(second);
}

// The type in which arithmetic on a value of this type is done.
static inline IrType ir_promoted(IrType type) {
    return ir_is_narrow(type) ? IR_I32 : type;
}

// The widest integer type that has at most this many bytes.
static inline IrType ir_integer_of_size(uint64_t size) {
    return size >= 8 ? IR_I64 : size >= 4 ? IR_I32 : size >= 2 ? IR_I16 : IR_I8;
}

// IR_VOID if there is none.
static inline IrType ir_vector_of_size(uint64_t size) {
    IrType type = IR_TYPE_COUNT - 1;
    while (type != IR_VOID && !(ir_is_vector(type) && ir_size(type) == size))
        type--;
    return type;
}

// An integer constant is kept sign-extended from its type's width.
static inline int64_t ir_wrap(IrType type, uint64_t value) {
    unsigned spare_bits = 64 - 8 * ir_size(type);
    return (int64_t)(value << spare_bits) >> spare_bits;
}

// ---- Conditions

typedef enum Condition {
#define CONDITION(id, ...) IF_##id,
#include "cc1/ir/conditions.def"
#undef CONDITION
    IR_CONDITION_COUNT
} Condition;

typedef enum ConditionKind {
    ASKS_EQUALITY,
    ASKS_SIGNED_ORDER, // of integers, or of floating values
    ASKS_UNSIGNED_ORDER,
    ASKS_FOR_NAN,
} ConditionKind;

typedef struct ConditionRow {
    uint8_t opposite, swapped, without_sign; // Conditions
    uint8_t kind;                            // a ConditionKind
} ConditionRow;

extern const ConditionRow ir_conditions[IR_CONDITION_COUNT];

static inline Condition opposite_condition(Condition condition) {
    return ir_conditions[condition].opposite;
}

// The condition that gives the same answer when the operands change places.
static inline Condition swapped_condition(Condition condition) {
    return ir_conditions[condition].swapped;
}

// The same test, of unsigned numbers.
static inline Condition without_sign(Condition condition) {
    return ir_conditions[condition].without_sign;
}

static inline bool is_equality(Condition condition) {
    return ir_conditions[condition].kind == ASKS_EQUALITY;
}

static inline bool is_signed_order(Condition condition) {
    return ir_conditions[condition].kind == ASKS_SIGNED_ORDER;
}
