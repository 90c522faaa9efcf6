// AND, OR, XOR and NOT. A mask goes if it clears no bit that may be set.
#include "cc1/opt/simplify/simplifier.h"

static Value simplify_mask(Simplifier *simplifier, Instruction and, uint64_t mask) {
    Value left = left_of(&and);
    if (!(possible_bits(simplifier, left) & ~mask))
        return left;
    Value trimmed = for_wanted_bits(simplifier, left, mask);
    if (trimmed != left)
        return make_binary(simplifier, IR_AND, trimmed, right_of(&and));
    Instruction inner = peek(simplifier, left);
    int64_t constant;
    if (inner.opcode == IR_SIGN_EXTEND &&
        opcode_of(simplifier, operand_of(&inner)) != IR_TRUNCATE &&
        mask == ir_unsigned(type_of(simplifier, operand_of(&inner)), -1))
        return make_resize(simplifier, operand_of(&inner), and.type, false);
    if (inner.opcode == IR_ZERO_EXTEND && and.type == IR_I64 &&
        target_costs->extends_for_free) // 32 bits take less code
        return make_resize(
            simplifier,
            make_immediate(simplifier, IR_AND,
                           make_resize(simplifier, operand_of(&inner), IR_I32, false), mask),
            IR_I64, false);
    if (inner.opcode == IR_OR && is_constant(simplifier, right_of(&inner), &constant) &&
        !(mask & ~constant))
        return right_of(&and);
    return 0;
}

static Value simplify_with_constant(Simplifier *simplifier, Instruction operation,
                                    int64_t constant) {
    Value left = left_of(&operation), inner;
    int64_t earlier;
    if (match_immediate(simplifier, left, operation.opcode, &inner, &earlier))
        return make_binary(
            simplifier, operation.opcode, inner,
            make_immediate(simplifier, operation.opcode, right_of(&operation), earlier));
    if (operation.opcode == IR_AND)
        return simplify_mask(simplifier, operation, ir_unsigned(operation.type, constant));
    if (!constant)
        return left;
    if (operation.opcode == IR_OR) {
        Value trimmed = for_wanted_bits(simplifier, left, ~constant);
        if (!(possible_bits(simplifier, left) & ~constant))
            return right_of(&operation);
        return trimmed == left ? 0 : make_binary(simplifier, IR_OR, trimmed, right_of(&operation));
    }
    if (constant == -1)
        return make_unary(simplifier, IR_NOT, operation.type, left);
    return constant == 1 && opcode_of(simplifier, left) == IR_COMPARE &&
                   ir_is_integer(type_of(simplifier, left_of(ir_at(simplifier->function, left))))
               ? make_compare_immediate(simplifier, IF_EQUAL, left, 0)
               : 0;
}

// For an operand that also stands inside the other one.
static Value absorb(Simplifier *simplifier, Instruction operation, Value outer, Value other) {
    Instruction inner = peek(simplifier, outer);
    if (inner.opcode == IR_NOT && operand_of(&inner) == other)
        return make_constant(simplifier, operation.type, operation.opcode == IR_AND ? 0 : -1);
    if (!ir_has(&inner, OP_BITWISE) || (left_of(&inner) != other && right_of(&inner) != other))
        return 0;
    if (inner.opcode == operation.opcode)
        return inner.opcode == IR_XOR ? ir_operands(&inner)[left_of(&inner) == other] : outer;
    return inner.opcode != IR_XOR && operation.opcode != IR_XOR ? other : 0;
}

Value simplify_bitwise(Simplifier *simplifier, Instruction operation) {
    Value left = left_of(&operation), right = right_of(&operation), better;
    int64_t constant;
    if (operation.operand_count == 1) // each undoes itself
        return opcode_of(simplifier, left) == operation.opcode
                   ? operand_of(ir_at(simplifier->function, left))
                   : 0;
    if (is_constant(simplifier, right, &constant))
        return simplify_with_constant(simplifier, operation, constant);
    if (left == right)
        return operation.opcode == IR_XOR ? make_constant(simplifier, operation.type, 0) : left;
    if ((better = absorb(simplifier, operation, left, right)) ||
        (better = absorb(simplifier, operation, right, left)) ||
        (better = factor_operands(simplifier, operation)))
        return better;
    if (operation.opcode != IR_XOR && opcode_of(simplifier, left) == IR_COMPARE &&
        opcode_of(simplifier, right) == IR_COMPARE)
        return merge_comparisons(simplifier, operation);
    return operation.opcode == IR_AND ? 0 : combine_pieces(simplifier, operation);
}
