// The distributive laws, read from right to left: `a * c + b * c` is `(a + b) * c`, which is one
// operation fewer. That holds only if nothing else wants the two that go.
#include "cc1/opt/simplify/simplifier.h"

static bool distributes_over(Opcode inner, Opcode outer) {
    switch (inner) {
    case IR_MULTIPLY: return outer == IR_ADD || outer == IR_SUBTRACT;
    case IR_AND: return outer == IR_OR || outer == IR_XOR;
    case IR_OR: return outer == IR_AND;
    default: return false;
    }
}

// A constant factor is left to the rules for addresses and for bytes.
static Value take_common_factor(Simplifier *simplifier, Opcode outer, Instruction first,
                                Instruction second) {
    for (int i = 0; i < 2; i++) {
        Value factor = ir_operands(&first)[i];
        for (int k = 0; k < 2 && opcode_of(simplifier, factor) != IR_CONSTANT; k++)
            if (ir_operands(&second)[k] == factor)
                return make_binary(simplifier, first.opcode,
                                   make_binary(simplifier, outer, ir_operands(&first)[!i],
                                               ir_operands(&second)[!k]),
                                   factor);
    }
    return 0;
}

// (a & m) | (b & ~m) takes each bit from one or the other, and so does ((a ^ b) & m) ^ b.
static Value choose_bits(Simplifier *simplifier, Instruction kept, Instruction rest) {
    for (int i = 0; i < 2; i++) {
        Value inverse = ir_operands(&rest)[i], b = ir_operands(&rest)[!i];
        Instruction inversion = peek(simplifier, inverse);
        Value mask = operand_of(&inversion);
        if (inversion.opcode != IR_NOT || !has_one_use(simplifier, inverse) ||
            (left_of(&kept) != mask && right_of(&kept) != mask))
            continue;
        Value a = ir_operands(&kept)[left_of(&kept) == mask];
        Value changes = make_binary(simplifier, IR_XOR, a, b);
        return make_binary(simplifier, IR_XOR, make_binary(simplifier, IR_AND, changes, mask), b);
    }
    return 0;
}

Value factor_operands(Simplifier *simplifier, Instruction operation) {
    Value left = left_of(&operation), right = right_of(&operation), better;
    Opcode inner = opcode_of(simplifier, left), outer = operation.opcode;
    if (inner != opcode_of(simplifier, right) || !has_one_use(simplifier, left) ||
        !has_one_use(simplifier, right))
        return 0;
    Instruction first = peek(simplifier, left), second = peek(simplifier, right);
    if (inner == IR_NOT && (outer == IR_AND || outer == IR_OR)) // De Morgan's laws
        return make_unary(simplifier, IR_NOT, operation.type,
                          make_binary(simplifier, outer == IR_AND ? IR_OR : IR_AND,
                                      operand_of(&first), operand_of(&second)));
    if (!distributes_over(inner, outer))
        return 0;
    if (inner == IR_AND && ((better = choose_bits(simplifier, first, second)) ||
                            (better = choose_bits(simplifier, second, first))))
        return better;
    return take_common_factor(simplifier, outer, first, second);
}
