// Sums and products are worked out as if nothing wrapped, which leaves a span congruent to the
// value. Whatever looks at the high bits must first read its operand as a number of its own type.
#include "cc1/opt/vectorize/spans.h"

#include "cc1/ir/fold.h"

enum { DEEPEST_SCALAR = 4 };

Interval span_of_type(IrType type, bool is_signed) {
    if (type == IR_I64)
        return ANY_SPAN;
    int64_t greatest = (int64_t)ir_unsigned(type, -1);
    return is_signed ? (Interval){-greatest / 2 - 1, greatest / 2} : (Interval){0, greatest};
}

Interval span_read_as(Interval span, IrType type, bool is_signed) {
    Interval all = span_of_type(type, is_signed);
    if (span.low == span.high && type != IR_I64)
        span.low = span.high =
            is_signed ? ir_wrap(type, span.low) : (int64_t)ir_unsigned(type, span.low);
    return lies_within(span, all) && (is_signed || span.low >= 0) ? span : all;
}

IrType type_holding(Interval span) {
    unsigned size = 1;
    while (!lies_within(span, span_of_type(ir_integer_of_size(size), span.low < 0)))
        size *= 2;
    return ir_integer_of_size(size);
}

// In I64, as the widest that an interval can hold.
static Interval without_wrapping(Opcode opcode, Interval left, Interval right) {
    return interval_of_operation(NULL, &(Instruction){opcode, .type = IR_I64}, left, right);
}

static Interval span_of_shift(Opcode opcode, IrType type, Interval value, Interval counts) {
    int64_t limit = bits_in(type) - 1;
    counts = counts.low == counts.high ? (Interval){counts.low & limit, counts.low & limit}
                                       : (Interval){0, limit};
    if (opcode != IR_SHIFT_LEFT)
        value = span_read_as(value, type, opcode == IR_SHIFT_RIGHT);
    return without_wrapping(opcode, value, counts);
}

static Interval span_of_extreme(Opcode opcode, IrType type, Interval left, Interval right) {
    bool is_signed = is_signed_extreme(opcode);
    left = span_read_as(left, type, is_signed);
    right = span_read_as(right, type, is_signed);
    if (!is_signed && MIN(left.low, right.low) < 0)
        return ANY_SPAN;
    return is_minimum(opcode) ? (Interval){MIN(left.low, right.low), MIN(left.high, right.high)}
                              : (Interval){MAX(left.low, right.low), MAX(left.high, right.high)};
}

Interval span_of_operation(Opcode opcode, IrType type, Interval left, Interval right) {
    switch (opcode) {
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_MULTIPLY:
    case IR_NEGATE:
    case IR_NOT:
    case IR_AND:
    case IR_OR:
    case IR_XOR: return without_wrapping(opcode, left, right);
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT:
    case IR_SHIFT_RIGHT_UNSIGNED: return span_of_shift(opcode, type, left, right);
    case IR_SIGN_EXTEND:
    case IR_ZERO_EXTEND: return span_read_as(left, type, opcode == IR_SIGN_EXTEND);
    case IR_TRUNCATE: return left;
    case IR_COMPARE: return (Interval){0, 1};
    case IR_MINIMUM:
    case IR_MAXIMUM:
    case IR_MINIMUM_UNSIGNED:
    case IR_MAXIMUM_UNSIGNED: return span_of_extreme(opcode, type, left, right);
    case IR_ABSOLUTE:
        left = span_read_as(left, type, true);
        return left.low == INT64_MIN ? ANY_SPAN : (Interval){0, MAX(-left.low, left.high)};
    default: return ANY_SPAN;
    }
}

static Interval search_span(const IrFunction *function, Value value, unsigned depth) {
    const Instruction *instruction = ir_at(function, value);
    if (!ir_is_integer(instruction->type))
        return ANY_SPAN;
    if (instruction->opcode == IR_CONSTANT)
        return (Interval){instruction->integer, instruction->integer};
    if (!ir_has(instruction, OP_PURE) || instruction->operand_count > 2 || depth == DEEPEST_SCALAR)
        return ANY_SPAN;
    Value left = ir_operand(function, value, 0);
    return span_of_operation(instruction->opcode, ir_type_of(function, left),
                             search_span(function, left, depth + 1),
                             instruction->operand_count == 2
                                 ? search_span(function, ir_operand(function, value, 1), depth + 1)
                                 : ANY_SPAN);
}

Interval span_of_scalar(const IrFunction *function, Value value) {
    return search_span(function, value, 0);
}
