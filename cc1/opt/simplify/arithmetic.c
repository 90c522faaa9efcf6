// Sums, differences and products of integers.
//
// Constants move outwards, where they meet and fold, or become the offset of an address. A rule
// keeps IR_NO_WRAP only where its result still cannot wrap.
#include "cc1/opt/simplify/simplifier.h"

static unsigned no_wrap_flag(const Simplifier *simplifier, Value value) {
    return peek(simplifier, value).flags & IR_NO_WRAP;
}

static Value add_constant(Simplifier *simplifier, Instruction sum, int64_t addend) {
    Value left = left_of(&sum), inner;
    int64_t earlier, total;
    if (!addend)
        return left;
    if (match_immediate(simplifier, left, IR_ADD, &inner, &earlier)) {
        bool wraps =
            __builtin_add_overflow(earlier, addend, &total) || total != ir_wrap(sum.type, total);
        return make_flagged(simplifier, IR_ADD, inner, make_constant(simplifier, sum.type, total),
                            wraps ? 0 : sum.flags & no_wrap_flag(simplifier, left));
    }
    Instruction operand = peek(simplifier, left);
    if (operand.opcode == IR_NOT && addend == 1)
        return make_unary(simplifier, IR_NEGATE, sum.type, operand_of(&operand));
    if (operand.opcode == IR_NEGATE && addend == -1)
        return make_unary(simplifier, IR_NOT, sum.type, operand_of(&operand));
    if (operand.opcode == IR_SUBTRACT && is_constant(simplifier, left_of(&operand), &earlier))
        return make_binary(simplifier, IR_SUBTRACT,
                           make_constant(simplifier, sum.type, (uint64_t)earlier + addend),
                           right_of(&operand));
    return 0;
}

// Takes off a constant that is worth moving outwards. One in an int stays, for the sake of its
// IR_NO_WRAP and of the order that the programmer chose.
static Value take_constant(Simplifier *simplifier, Value value, int64_t *constant) {
    Value rest;
    if (type_of(simplifier, value) == simplifier->function->pointer_type &&
        match_immediate(simplifier, value, IR_ADD, &rest, constant) && fits_offset(*constant))
        return rest;
    *constant = 0;
    return value;
}

static Value move_constants_out(Simplifier *simplifier, Instruction sum) {
    int64_t first, second;
    Value left = take_constant(simplifier, left_of(&sum), &first);
    Value right = take_constant(simplifier, right_of(&sum), &second);
    if (!first && !second)
        return 0;
    // A difference has no address to take the constant, so moving it out must not add work.
    if (sum.opcode == IR_SUBTRACT && !(first && second) &&
        !has_one_use(simplifier, ir_operands(&sum)[first ? 0 : 1]))
        return 0;
    Value rest = make_flagged(simplifier, sum.opcode, left, right, sum.flags & IR_POINTER);
    return make_immediate(simplifier, IR_ADD, rest,
                          sum.opcode == IR_ADD ? first + second : first - second);
}

static Value simplify_sum(Simplifier *simplifier, Instruction sum) {
    int64_t addend;
    if (is_constant(simplifier, right_of(&sum), &addend))
        return add_constant(simplifier, sum, addend);
    for (int i = 0; i < 2; i++) {
        Instruction operand = peek(simplifier, ir_operands(&sum)[i]);
        Value other = ir_operands(&sum)[!i];
        if (operand.opcode == IR_NEGATE)
            return make_binary(simplifier, IR_SUBTRACT, other, operand_of(&operand));
        if (operand.opcode == IR_SUBTRACT && right_of(&operand) == other)
            return left_of(&operand);
    }
    Value combined = combine_pieces(simplifier, sum);
    if (!combined)
        combined = factor_operands(simplifier, sum);
    return combined ? combined : move_constants_out(simplifier, sum);
}

// Removes what the two sides of a difference have in common.
static Value cancel_terms(Simplifier *simplifier, IrType type, Value left, Value right) {
    Instruction first = peek(simplifier, left), second = peek(simplifier, right);
    if (left == right)
        return make_constant(simplifier, type, 0);
    for (int i = 0; i < 2; i++) {
        if (first.opcode == IR_ADD && ir_operands(&first)[i] == right)
            return ir_operands(&first)[!i];
        if (second.opcode == IR_ADD && ir_operands(&second)[i] == left)
            return make_unary(simplifier, IR_NEGATE, type, ir_operands(&second)[!i]);
        if (first.opcode == IR_ADD && second.opcode == IR_ADD &&
            ir_operands(&first)[i] == ir_operands(&second)[i])
            return make_binary(simplifier, IR_SUBTRACT, ir_operands(&first)[!i],
                               ir_operands(&second)[!i]);
    }
    if (first.opcode == IR_SUBTRACT && left_of(&first) == right)
        return make_unary(simplifier, IR_NEGATE, type, right_of(&first));
    return second.opcode == IR_SUBTRACT && left_of(&second) == left ? right_of(&second) : 0;
}

static Value simplify_difference(Simplifier *simplifier, Instruction difference) {
    Value left = left_of(&difference), right = right_of(&difference), inner;
    IrType type = difference.type;
    int64_t constant, addend;
    if (is_constant(simplifier, right, &constant)) {
        bool is_own_negation = ir_wrap(type, -(uint64_t)constant) == constant;
        return make_flagged(simplifier, IR_ADD, left,
                            make_constant(simplifier, type, -(uint64_t)constant),
                            is_own_negation ? 0 : difference.flags);
    }
    if (opcode_of(simplifier, right) == IR_NEGATE)
        return make_binary(simplifier, IR_ADD, left,
                           operand_of(ir_at(simplifier->function, right)));
    if (!is_constant(simplifier, left, &constant)) {
        Value rest = cancel_terms(simplifier, type, left, right);
        if (!rest)
            rest = factor_operands(simplifier, difference);
        return rest ? rest : move_constants_out(simplifier, difference);
    }
    if (constant == 0 || constant == -1)
        return make_unary(simplifier, constant ? IR_NOT : IR_NEGATE, type, right);
    if (match_immediate(simplifier, right, IR_ADD, &inner, &addend) &&
        has_one_use(simplifier, right))
        return make_binary(simplifier, IR_SUBTRACT,
                           make_constant(simplifier, type, (uint64_t)constant - addend), inner);
    return 0;
}

static Value simplify_product(Simplifier *simplifier, Instruction product) {
    Value left = left_of(&product), inner;
    int64_t factor, earlier;
    if (!is_constant(simplifier, right_of(&product), &factor))
        return 0;
    if (factor == -1)
        return make_unary(simplifier, IR_NEGATE, product.type, left);
    if (factor > 0 && is_power_of_two(factor))
        return make_flagged(simplifier, IR_SHIFT_LEFT, left,
                            make_constant(simplifier, IR_I32, __builtin_ctzll(factor)),
                            product.flags);
    if (has_one_use(simplifier, left) &&
        match_immediate(simplifier, left, IR_MULTIPLY, &inner, &earlier))
        return make_immediate(simplifier, IR_MULTIPLY, inner, (uint64_t)earlier * factor);
    inner = take_constant(simplifier, left, &earlier);
    if (earlier && fits_immediate(factor) && fits_offset(earlier * factor))
        return make_immediate(simplifier, IR_ADD,
                              make_binary(simplifier, IR_MULTIPLY, inner, right_of(&product)),
                              earlier * factor);
    return 0;
}

static Value simplify_negation(Simplifier *simplifier, Value operand) {
    Instruction inner = peek(simplifier, operand);
    if (inner.opcode == IR_SUBTRACT && has_one_use(simplifier, operand))
        return make_binary(simplifier, IR_SUBTRACT, right_of(&inner), left_of(&inner));
    return inner.opcode == IR_NEGATE ? operand_of(&inner) : 0;
}

Value simplify_arithmetic(Simplifier *simplifier, Instruction sum) {
    switch (sum.opcode) {
    case IR_ADD: return simplify_sum(simplifier, sum);
    case IR_SUBTRACT: return simplify_difference(simplifier, sum);
    case IR_MULTIPLY: return simplify_product(simplifier, sum);
    default: return simplify_negation(simplifier, operand_of(&sum));
    }
}
