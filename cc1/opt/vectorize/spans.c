// Sums and products are worked out as if nothing wrapped, which leaves a span congruent to the
// value. Whatever looks at the high bits must first read its operand as a number of its own type.
#include "cc1/opt/vectorize/spans.h"

#include "cc1/ir/fold.h"

enum { DEEPEST_SCALAR = 4 };

Span span_of_type(IrType type, bool is_signed) {
    if (type == IR_I64)
        return ANY_SPAN;
    int64_t greatest = (int64_t)ir_unsigned(type, -1);
    return is_signed ? (Span){-greatest / 2 - 1, greatest / 2} : (Span){0, greatest};
}

Span span_read_as(Span span, IrType type, bool is_signed) {
    Span all = span_of_type(type, is_signed);
    if (span.low == span.high && type != IR_I64)
        span.low = span.high =
            is_signed ? ir_wrap(type, span.low) : (int64_t)ir_unsigned(type, span.low);
    return is_within(span, all) && (is_signed || span.low >= 0) ? span : all;
}

IrType type_holding(Span span) {
    unsigned size = 1;
    while (!is_within(span, span_of_type(ir_integer_of_size(size), span.low < 0)))
        size *= 2;
    return ir_integer_of_size(size);
}

static Span add_spans(Span left, Span right) {
    Span sum;
    return __builtin_add_overflow(left.low, right.low, &sum.low) ||
                   __builtin_add_overflow(left.high, right.high, &sum.high)
               ? ANY_SPAN
               : sum;
}

static Span negate_span(Span span) {
    return span.low == INT64_MIN ? ANY_SPAN : (Span){-span.high, -span.low};
}

static Span multiply_spans(Span left, Span right) {
    Span product = {INT64_MAX, INT64_MIN};
    for (int corner = 0; corner < 4; corner++) {
        int64_t value;
        if (__builtin_mul_overflow(corner & 1 ? left.low : left.high,
                                   corner & 2 ? right.low : right.high, &value))
            return ANY_SPAN;
        product = join_spans(product, (Span){value, value});
    }
    return product;
}

// No bitwise operation sets a bit above the highest that differs from a sign.
static Span span_of_bits(Opcode opcode, Span left, Span right) {
    if (opcode == IR_AND && (left.low >= 0 || right.low >= 0))
        return (Span){
            0, MIN(left.low < 0 ? INT64_MAX : left.high, right.low < 0 ? INT64_MAX : right.high)};
    Span both = join_spans(left, right);
    int64_t greatest = MAX(both.high, ~both.low);
    int64_t ones = greatest > 0 ? (int64_t)(UINT64_MAX >> __builtin_clzll(greatest)) : 0;
    return (Span){both.low < 0 ? ~ones : 0, ones};
}

static Span span_of_shift(Opcode opcode, IrType type, Span value, Span counts) {
    bool is_known = counts.low == counts.high;
    unsigned count = counts.low & (bits_in(type) - 1);
    if (opcode == IR_SHIFT_LEFT)
        return is_known && count < 63
                   ? multiply_spans(value, (Span){(int64_t)1 << count, (int64_t)1 << count})
                   : ANY_SPAN;
    value = span_read_as(value, type, opcode == IR_SHIFT_RIGHT);
    if (opcode == IR_SHIFT_RIGHT_UNSIGNED && value.low < 0)
        return is_known && count ? (Span){0, (int64_t)(UINT64_MAX >> count)} : ANY_SPAN;
    return is_known ? (Span){value.low >> count, value.high >> count}
                    : join_spans(value, (Span){0, 0});
}

static Span span_of_extreme(Opcode opcode, IrType type, Span left, Span right) {
    bool is_signed = is_signed_extreme(opcode);
    left = span_read_as(left, type, is_signed);
    right = span_read_as(right, type, is_signed);
    if (!is_signed && MIN(left.low, right.low) < 0)
        return ANY_SPAN;
    return is_minimum(opcode) ? (Span){MIN(left.low, right.low), MIN(left.high, right.high)}
                              : (Span){MAX(left.low, right.low), MAX(left.high, right.high)};
}

Span span_of_operation(Opcode opcode, IrType type, Span left, Span right) {
    switch (opcode) {
    case IR_ADD: return add_spans(left, right);
    case IR_SUBTRACT: return add_spans(left, negate_span(right));
    case IR_MULTIPLY: return multiply_spans(left, right);
    case IR_NEGATE: return negate_span(left);
    case IR_NOT: return (Span){~left.high, ~left.low};
    case IR_AND:
    case IR_OR:
    case IR_XOR: return span_of_bits(opcode, left, right);
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT:
    case IR_SHIFT_RIGHT_UNSIGNED: return span_of_shift(opcode, type, left, right);
    case IR_SIGN_EXTEND:
    case IR_ZERO_EXTEND: return span_read_as(left, type, opcode == IR_SIGN_EXTEND);
    case IR_TRUNCATE: return left;
    case IR_COMPARE: return (Span){0, 1};
    case IR_MINIMUM:
    case IR_MAXIMUM:
    case IR_MINIMUM_UNSIGNED:
    case IR_MAXIMUM_UNSIGNED: return span_of_extreme(opcode, type, left, right);
    case IR_ABSOLUTE:
        left = span_read_as(left, type, true);
        return left.low == INT64_MIN ? ANY_SPAN : (Span){0, MAX(-left.low, left.high)};
    default: return ANY_SPAN;
    }
}

static Span search_span(const IrFunction *function, Value value, unsigned depth) {
    const Instruction *instruction = ir_at(function, value);
    if (!ir_is_integer(instruction->type))
        return ANY_SPAN;
    if (instruction->opcode == IR_CONSTANT)
        return (Span){instruction->integer, instruction->integer};
    if (!ir_has(instruction, OP_PURE) || instruction->operand_count > 2 || depth == DEEPEST_SCALAR)
        return ANY_SPAN;
    Value left = ir_operand(function, value, 0);
    return span_of_operation(instruction->opcode, ir_type_of(function, left),
                             search_span(function, left, depth + 1),
                             instruction->operand_count == 2
                                 ? search_span(function, ir_operand(function, value, 1), depth + 1)
                                 : ANY_SPAN);
}

Span span_of_scalar(const IrFunction *function, Value value) {
    return search_span(function, value, 0);
}
