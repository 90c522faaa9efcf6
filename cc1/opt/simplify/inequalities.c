// Arithmetic on one side of a comparison with a constant can often be undone on the other, as at
// school: `x + 3 < 10` is `x < 7`. But machine integers wrap round, so each rule needs a promise
// that this operation did not.
#include "cc1/opt/simplify/simplifier.h"

// `a - b < 1` is `a <= b`. A difference of addresses is seldom needed for itself on the usual path.
static Value undo_difference(Simplifier *simplifier, Condition condition, Value left,
                             int64_t constant) {
    Instruction difference = peek(simplifier, left);
    if (!has_one_use(simplifier, left) &&
        (difference.type != simplifier->function->pointer_type || constant != 1))
        return 0;
    if (constant == 1 && (condition == IF_LESS || condition == IF_GREATER_EQUAL))
        condition = condition == IF_LESS ? IF_LESS_EQUAL : IF_GREATER;
    else if (constant)
        return 0;
    return make_compare(simplifier, condition, left_of(&difference), right_of(&difference));
}

static Value compare_if_fits(Simplifier *simplifier, Condition condition, Value left,
                             int64_t constant) {
    return fits_immediate(constant) && constant == ir_wrap(type_of(simplifier, left), constant)
               ? make_compare_immediate(simplifier, condition, left, constant)
               : 0;
}

Value undo_arithmetic(Simplifier *simplifier, Condition condition, Value left, int64_t constant) {
    enum { LONGEST_SHIFT = 30 };
    Instruction inner = peek(simplifier, left);
    bool is_signed = is_signed_order(condition);
    int64_t number;
    if (!inner.flags && inner.opcode != IR_SHIFT_RIGHT_UNSIGNED)
        return 0;
    if (inner.opcode == IR_SUBTRACT && inner.flags & IR_NO_WRAP && is_signed)
        return undo_difference(simplifier, condition, left, constant);
    Value rest = left_of(&inner);
    if (!ir_has(&inner, OP_PURE) || inner.operand_count != 2 || !has_one_use(simplifier, left) ||
        !is_constant(simplifier, right_of(&inner), &number) || !fits_int32(number) ||
        !fits_int32(constant))
        return 0;
    // A counter's step is compared, so that the old value can die.
    if (inner.opcode == IR_ADD && inner.flags & IR_NO_WRAP && is_signed &&
        opcode_of(simplifier, rest) != IR_PHI)
        return compare_if_fits(simplifier, condition, rest, constant - number);
    if (number < 0 || number > LONGEST_SHIFT)
        return 0;
    int64_t scale = (int64_t)1 << number;
    if (inner.opcode == IR_SHIFT_RIGHT && inner.flags & IR_EXACT &&
        (is_signed || is_equality(condition)))
        return compare_if_fits(simplifier, condition, rest, constant * scale);
    if (inner.opcode == IR_SHIFT_RIGHT_UNSIGNED && is_equality(condition) && !constant)
        return compare_if_fits(simplifier, condition == IF_EQUAL ? IF_BELOW : IF_ABOVE_EQUAL, rest,
                               scale);
    return 0;
}
