// The least and the greatest that an integer can be. graph.h tells what the vectoriser makes of it.
#pragma once

#include "cc1/ir/edit.h"

typedef struct Span {
    int64_t low, high;
} Span;

#define ANY_SPAN ((Span){INT64_MIN, INT64_MAX})

static inline unsigned bits_in(IrType type) {
    return 8 * ir_size(type);
}

static inline bool is_within(Span inner, Span outer) {
    return inner.low >= outer.low && inner.high <= outer.high;
}

static inline Span join_spans(Span first, Span second) {
    return (Span){MIN(first.low, second.low), MAX(first.high, second.high)};
}

static inline bool is_signed_extreme(Opcode opcode) {
    return opcode == IR_MINIMUM || opcode == IR_MAXIMUM;
}

static inline bool is_extreme(Opcode opcode) {
    return is_signed_extreme(opcode) || opcode == IR_MINIMUM_UNSIGNED ||
           opcode == IR_MAXIMUM_UNSIGNED;
}

static inline bool is_minimum(Opcode opcode) {
    return opcode == IR_MINIMUM || opcode == IR_MINIMUM_UNSIGNED;
}

// All that the type can hold. For an unsigned I64 that is ANY_SPAN, as the numbers do not fit.
Span span_of_type(IrType type, bool is_signed);

// What the span comes to when its bits are read as a signed or an unsigned number of this type.
Span span_read_as(Span span, IrType type, bool is_signed);

// The narrowest type that holds it: as signed numbers if it has negative ones, or else as unsigned.
IrType type_holding(Span span);

// Of an operation on integers. For an extension, `type` is that of the operand.
Span span_of_operation(Opcode opcode, IrType type, Span left, Span right);

Span span_of_scalar(const IrFunction *function, Value value);
