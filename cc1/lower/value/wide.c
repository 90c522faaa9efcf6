// Integers of 128 bits, as pairs of 64-bit words. Only division needs a call.
#include "cc1/lower/value/passing.h"
#include "cc1/lower/value/value.h"

enum { WORD_BITS = 64 };

// 1 if `left` is below `right`, as a word.
static Value carry_if_below(IrBuilder *ir, Value left, Value right) {
    return build_resize(ir, build_compare(ir, IF_BELOW, left, right), IR_I64, false);
}

static Rvalue word_by_word(IrBuilder *ir, Opcode opcode, Rvalue left, Rvalue right) {
    Value low = build_binary(ir, opcode, left.low, right.low);
    return pair(left.type, low, build_binary(ir, opcode, left.high, right.high));
}

static Rvalue add(IrBuilder *ir, Rvalue left, Rvalue right) {
    Rvalue sum = word_by_word(ir, IR_ADD, left, right);
    sum.high = build_binary(ir, IR_ADD, sum.high, carry_if_below(ir, sum.low, left.low));
    return sum;
}

static Rvalue subtract(IrBuilder *ir, Rvalue left, Rvalue right) {
    Rvalue difference = word_by_word(ir, IR_SUBTRACT, left, right);
    Value borrow = carry_if_below(ir, left.low, right.low);
    difference.high = build_binary(ir, IR_SUBTRACT, difference.high, borrow);
    return difference;
}

static bool is_extended_long(const IrFunction *function, Rvalue value) {
    const Instruction *high = ir_at(function, value.high);
    int64_t count;
    return high->opcode == IR_SHIFT_RIGHT && shifted_value_of(high) == value.low &&
           ir_is_constant(function, shift_count_of(high), &count) && count == WORD_BITS - 1;
}

// Long multiplication, without the part that falls beyond 128 bits. The builder drops the cross
// products of operands that were extended with zeros.
static Rvalue multiply(IrBuilder *ir, Rvalue left, Rvalue right) {
    Value low = build_binary(ir, IR_MULTIPLY, left.low, right.low);
    if (is_extended_long(ir->function, left) && is_extended_long(ir->function, right))
        return pair(left.type, low, build_binary(ir, IR_MULTIPLY_HIGH, left.low, right.low));
    Value high = build_binary(ir, IR_MULTIPLY_HIGH_UNSIGNED, left.low, right.low);
    high = build_binary(ir, IR_ADD, high, build_binary(ir, IR_MULTIPLY, left.low, right.high));
    high = build_binary(ir, IR_ADD, high, build_binary(ir, IR_MULTIPLY, left.high, right.low));
    return pair(left.type, low, high);
}

// The bits that a shift by `count`, from 0 to 63, pushes out of one word into the other. They move
// the opposite way by 64 - count, in two steps because that may be 64.
static Value crossing_bits(IrBuilder *ir, Opcode opposite, Value word, Value count) {
    int64_t constant;
    if (ir_is_constant(ir->function, count, &constant))
        return constant ? build_immediate(ir, opposite, word, WORD_BITS - constant)
                        : ir_constant(ir->function, IR_I64, 0);
    Value rest = build_immediate(ir, IR_XOR, count, WORD_BITS - 1);
    return build_binary(ir, opposite, build_immediate(ir, opposite, word, 1), rest);
}

static Rvalue shift(Lowering *lower, bool is_left, Rvalue value, Value count) {
    IrBuilder *ir = &lower->ir;
    Value is_far = build_immediate(ir, IR_AND, count, WORD_BITS);
    Value zero = integer_constant(lower, IR_I64, 0);
    count = build_immediate(ir, IR_AND, count, WORD_BITS - 1);
    if (is_left) {
        Value low = build_binary(ir, IR_SHIFT_LEFT, value.low, count);
        Value high = build_binary(ir, IR_SHIFT_LEFT, value.high, count);
        Value crossing = crossing_bits(ir, IR_SHIFT_RIGHT_UNSIGNED, value.low, count);
        high = build_binary(ir, IR_OR, high, crossing);
        return wide_select(lower, is_far, pair(value.type, zero, low), pair(value.type, low, high));
    }
    bool is_signed = !value.type->is_unsigned;
    Value fill = is_signed ? build_immediate(ir, IR_SHIFT_RIGHT, value.high, WORD_BITS - 1) : zero;
    Value high =
        build_binary(ir, is_signed ? IR_SHIFT_RIGHT : IR_SHIFT_RIGHT_UNSIGNED, value.high, count);
    Value low = build_binary(ir, IR_SHIFT_RIGHT_UNSIGNED, value.low, count);
    low = build_binary(ir, IR_OR, low, crossing_bits(ir, IR_SHIFT_LEFT, value.high, count));
    return wide_select(lower, is_far, pair(value.type, high, fill), pair(value.type, low, high));
}

Rvalue wide_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right) {
    IrBuilder *ir = &lower->ir;
    bool is_unsigned = left.type->is_unsigned;
    switch (operation) {
    case EXPR_ADD: return add(ir, left, right);
    case EXPR_SUBTRACT: return subtract(ir, left, right);
    case EXPR_MULTIPLY: return multiply(ir, left, right);
    case EXPR_DIVIDE:
        return CALL_RUNTIME(lower, is_unsigned ? "__udivti3" : "__divti3", left.type, left, right);
    case EXPR_REMAINDER:
        return CALL_RUNTIME(lower, is_unsigned ? "__umodti3" : "__modti3", left.type, left, right);
    case EXPR_AND: return word_by_word(ir, IR_AND, left, right);
    case EXPR_OR: return word_by_word(ir, IR_OR, left, right);
    case EXPR_XOR: return word_by_word(ir, IR_XOR, left, right);
    default:
        return shift(lower, operation == EXPR_SHIFT_LEFT, left,
                     build_resize(ir, right.low, IR_I32, false));
    }
}

// The high words decide unless they are equal. The low words have no sign.
Value wide_compare(Lowering *lower, Condition condition, Rvalue left, Rvalue right) {
    IrBuilder *ir = &lower->ir;
    if (condition == IF_EQUAL || condition == IF_NOT_EQUAL) {
        Rvalue differences = word_by_word(ir, IR_XOR, left, right);
        Value any = build_binary(ir, IR_OR, differences.low, differences.high);
        return build_compare_immediate(ir, condition, any, 0);
    }
    Value by_low = build_compare(ir, without_sign(condition), left.low, right.low);
    Value by_high = build_compare(ir, condition, left.high, right.high);
    return build_select(ir, build_compare(ir, IF_EQUAL, left.high, right.high), by_low, by_high);
}

Rvalue wide_select(Lowering *lower, Value condition, Rvalue if_true, Rvalue if_false) {
    Value low = build_select(&lower->ir, condition, if_true.low, if_false.low);
    return pair(if_true.type, low,
                build_select(&lower->ir, condition, if_true.high, if_false.high));
}
