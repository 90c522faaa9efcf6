// How lowering holds what an expression gives: a value as an Rvalue, an object as an Lvalue.
#pragma once

#include "cc1/ir/vector.h"
#include "cc1/sema/type.h"

// How a value of some type is held. A vector that the IR has a type for is a scalar.
typedef enum Form {
    FORM_NONE,
    FORM_SCALAR,
    FORM_PAIR,   // an integer of 16 bytes, or a complex number whose parts are scalars
    FORM_MEMORY, // a struct, union, array, other vector or other number: its address stands for it
} Form;

typedef struct Rvalue {
    Type *type;
    union {
        Value value, address, low, real;
    };
    union {
        Value high, imaginary;
    };
} Rvalue;

typedef struct Lvalue {
    Type *type;
    Value address;           // of a bit-field, that of the byte where it starts
    const Member *bit_field; // or NULL
    AccessTag tag;
    uint32_t alignment; // that the address is known to have; 0 if it is the type's
    bool is_in_unit;    // a bit-field that must be reached with the whole width of its type
    uint8_t reg;        // the Register of a global register variable, which has no address
} Lvalue;

enum { WIDE_SIZE = 16 };

#define ADDRESS_TYPE pointer_to(VOID_TYPE)

static inline bool is_wide(const Type *type) {
    return type->size == WIDE_SIZE && is_integer(type);
}

// A _BitInt that is neither one value nor a pair. See value/multiword.c.
static inline bool is_multiword(const Type *type) {
    return UNLIKELY(type->kind == TYPE_BIT_INT) && type->size > 8 && type->size != WIDE_SIZE;
}

// Such a number is copied when it is read, so that no side effect can change it before it is used.
static inline bool is_number_in_memory(const Type *type) {
    return is_multiword(type) || (UNLIKELY(is_complex(type)) && is_wide(type->base));
}

static inline bool is_half(const Type *type) {
    return type->kind == TYPE_FLOAT16;
}

// A floating type that the IR has no operations for, and that an integer is large enough for.
static inline bool is_held_as_integer(const Type *type) {
    return UNLIKELY(is_half(type) || type->kind == TYPE_DECIMAL32 || type->kind == TYPE_DECIMAL64);
}

// _Float128, and long double where it has that format. Calls do their arithmetic.
static inline bool is_binary128(const Type *type) {
    return type->kind == TYPE_FLOAT128 ||
           (type->kind == TYPE_LONG_DOUBLE &&
            options.target->long_double_format == LONG_DOUBLE_BINARY128);
}

static inline bool is_computed_by_calls(const Type *type) {
    return is_binary128(type) || is_decimal(type);
}

static inline Form form_of(const Type *type) {
    if (is_scalar(type)) {
        if (UNLIKELY(is_complex(type)))
            return is_wide(type->base) ? FORM_MEMORY : FORM_PAIR;
        if (LIKELY(type->size <= 8) || !is_integer(type))
            return FORM_SCALAR;
        return is_wide(type) ? FORM_PAIR : FORM_MEMORY;
    }
    if (is_vector(type) && type->size >= SMALLEST_VECTOR && type->size <= LARGEST_VECTOR)
        return FORM_SCALAR;
    return is_void(type) ? FORM_NONE : FORM_MEMORY;
}

// Of a type in FORM_SCALAR.
static inline IrType ir_type_for(const Type *type) {
    switch (type->kind) {
    case TYPE_FLOAT: return IR_F32;
    case TYPE_DOUBLE: return IR_F64;
    case TYPE_LONG_DOUBLE: return is_binary128(type) ? IR_F128 : IR_F80;
    case TYPE_FLOAT128:
    case TYPE_DECIMAL128: return IR_F128;
    case TYPE_VECTOR: return ir_vector_of_size(type->size);
    default: return ir_integer_of_size(type->size);
    }
}

// A scalar as a register or a stack slot carries it: narrow integers take 32 bits.
static inline IrType passed_type_for(const Type *type) {
    return ir_promoted(ir_type_for(type));
}

static inline Rvalue scalar(Type *type, Value value) {
    return (Rvalue){.type = type, .value = value};
}

static inline Rvalue pair(Type *type, Value low, Value high) {
    return (Rvalue){.type = type, .low = low, .high = high};
}

static inline Rvalue no_value(void) {
    return (Rvalue){.type = VOID_TYPE};
}

static inline uint32_t alignment_of_lvalue(Lvalue object) {
    return object.alignment ? object.alignment : MAX(object.type->alignment, 1);
}

static inline Lvalue object_at(Type *type, Value address) {
    return (Lvalue){.type = type, .address = address};
}
