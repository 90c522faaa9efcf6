// Arithmetic on constants, done as the processor would do it.
//
// Each function returns a new constant, or 0 if an operand is not constant or the operation must be
// left to the running program, as a division by zero must.
#pragma once

#include "cc1/ir/ir.h"
#include "lib/floating/floating.h"

FloatingFormat ir_format(IrType type);

// Whether the value is a constant of a floating type, and if so which. A number is given by its
// bits, in the format of its type.
bool ir_is_floating_constant(const IrFunction *function, Value value, Bits *number);
Value ir_floating_constant(IrFunction *function, IrType type, Bits number);

// The nearest number that the floating type has.
Bits ir_floating_number(IrType type, int64_t integer);

// How a number of this type lies to that nearest one.
FloatingOrder ir_floating_order(IrType type, Bits number, int64_t integer);

// The bits of an integer of this type, without the copies of its sign above them.
static inline uint64_t ir_unsigned(IrType type, int64_t integer) {
    return (uint64_t)integer & UINT64_MAX >> (64 - 8 * ir_size(type));
}

// For the unary operations and the conversions. `type` is the result's.
Value ir_fold_unary(IrFunction *function, Opcode opcode, IrType type, Value operand);

// For arithmetic, shifts and rotations of scalars.
Value ir_fold_binary(IrFunction *function, Opcode opcode, Value left, Value right);

Value ir_fold_compare(IrFunction *function, Condition condition, Value left, Value right);

// Any of the three, for a pure instruction of one or two operands, if they had these values.
Value ir_fold(IrFunction *function, const Instruction *instruction, Value left, Value right);
