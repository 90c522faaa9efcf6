// Arithmetic and conversions on float and double, which live in the SSE registers.
#include "cc1/machine/constants.h"
#include "cc1/x86/select/selector.h"

// `to` gets the result of a BINARY row's instruction, and must not be `right`.
static void emit_binary(Selector *selector, X86Opcode opcode, Operand to, Operand left,
                        Operand right) {
    if (may_use_avx(selector)) {
        emit3(selector, avx_form(opcode), to, left, right);
        return;
    }
    if (to.name[0] != left.name[0])
        emit_move(selector, to, left);
    emit2(selector, opcode, to, right);
}

// The same, for an IR value and its left operand.
static void compute(Selector *selector, X86Opcode opcode, Value value, Value left, Operand right) {
    Operand first =
        may_use_avx(selector) ? use_register(selector, left) : start_from(selector, value, left);
    emit_binary(selector, opcode, result_register(selector, value), first, right);
}

// A bitwise instruction reads all 16 bytes, so it must not be given a scalar's spill slot.
static Operand whole(Operand reg) {
    return resized(reg, SSE_SIZE);
}

static void select_arithmetic(Selector *selector, Value value) {
    static const X86Opcode opcodes[] = {
        [IR_ADD] = X86_ADDS,    [IR_SUBTRACT] = X86_SUBS, [IR_MULTIPLY] = X86_MULS,
        [IR_DIVIDE] = X86_DIVS, [IR_AND] = X86_PAND,      [IR_OR] = X86_POR,
        [IR_XOR] = X86_PXOR};
    const Instruction *instruction = definition(selector, value);
    Value left = left_of(instruction), right = right_of(instruction);
    assert(ir_has(instruction, OP_BASIC | OP_BITWISE));
    if (ir_has(instruction, OP_COMMUTATIVE))
        order_sse_operands(selector, &left, &right);
    compute(selector, opcodes[instruction->opcode], value, left,
            use_register_or_memory(selector, right));
}

// Negation flips the sign bit, and the absolute value clears it.
static void select_sign_change(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    uint64_t sign = (uint64_t)1 << (8 * ir_size(instruction->type) - 1);
    bool negates = instruction->opcode == IR_NEGATE;
    IrSymbol *mask = pooled_constant((IrWide){negates ? sign : sign - 1, 0}, SSE_SIZE);
    compute(selector, negates ? X86_XORPS : X86_ANDPS, value, operand_of(instruction),
            at_symbol(ANCHOR_SYMBOL, mask, SSE_SIZE));
}

// These keep the rest of the register that they write. Clearing it first spares them from waiting
// for whatever was there. AVX can take that rest from the source instead.
static void convert_to_floating(Selector *selector, X86Opcode opcode, Value value, Value from) {
    Operand source = use_register_or_memory(selector, from);
    Operand result = result_register(selector, value), rest = source;
    if (!may_use_avx(selector) || source.kind != OPERAND_REGISTER ||
        !is_sse(type_of(selector, from)))
        emit1(selector, X86_CLEAR_SSE, rest = result);
    emit_binary(selector, opcode, result, rest, source);
}

static void select_square_root(Selector *selector, Value value, Value operand) {
    Operand source = may_use_avx(selector) ? use_register(selector, operand)
                                           : start_from(selector, value, operand);
    emit_binary(selector, X86_SQRTS, result_register(selector, value), source, source);
}

// minss and maxss give their second operand unless the first is strictly beyond it, as `?:` does.
// Any other choice is made with a mask of all ones or all zeros.
static void select_floating_choice(Selector *selector, Value value) {
    const Instruction *choice = definition(selector, value);
    bool swaps = choice->condition == IF_GREATER || choice->condition == IF_GREATER_EQUAL;
    bool is_strict = choice->condition == IF_LESS || choice->condition == IF_GREATER;
    Value lesser = swaps ? right_of(choice) : left_of(choice);
    Value greater = swaps ? left_of(choice) : right_of(choice);
    Value if_true = if_true_of(choice), if_false = if_false_of(choice);
    Operand result = result_register(selector, value);
    if (is_strict && ((if_true == lesser && if_false == greater) ||
                      (if_true == greater && if_false == lesser))) {
        Operand other = use_register_or_memory(selector, if_false);
        emit_binary(selector, if_true == lesser ? X86_MINS : X86_MAXS, result,
                    use_register(selector, if_true), other);
        return;
    }
    Operand bound = use_register_or_memory(selector, greater);
    Operand chosen = new_register(selector, choice->type);
    emit_binary(selector, is_strict ? X86_CMPLTS : X86_CMPLES, result,
                use_register(selector, lesser), bound);
    emit_binary(selector, X86_ANDPS, chosen, use_register(selector, if_true), whole(result));
    emit_binary(selector, X86_ANDNPS, result, result, whole(use_register(selector, if_false)));
    emit_binary(selector, X86_ORPS, result, result, whole(chosen));
}

void select_sse(Selector *selector, Value value) {
    if (select_fused(selector, value))
        return;
    const Instruction *instruction = definition(selector, value);
    Value first = operand_of(instruction);
    bool is_double = instruction->type == IR_F64;
    switch (instruction->opcode) {
    case IR_NEGATE:
    case IR_ABSOLUTE: select_sign_change(selector, value); break;
    case IR_FLOATING_SELECT: select_floating_choice(selector, value); break;
    case IR_SQUARE_ROOT: select_square_root(selector, value, first); break;
    case IR_INTEGER_TO_FLOAT:
        convert_to_floating(selector, is_double ? X86_CVTSI2SD : X86_CVTSI2SS, value, first);
        break;
    case IR_FLOAT_TO_FLOAT:
        convert_to_floating(selector, is_double ? X86_CVTSS2SD : X86_CVTSD2SS, value, first);
        break;
    case IR_FLOAT_TO_INTEGER: {
        Operand source = use_register_or_memory(selector, first);
        emit2(selector, source.size == 8 ? X86_CVTTSD2SI : X86_CVTTSS2SI,
              result_register(selector, value), source);
        break;
    }
    case IR_REINTERPRET: {
        Operand source = use_register_or_memory(selector, first);
        emit_move(selector, result_register(selector, value), source);
        break;
    }
    default: select_arithmetic(selector, value); break;
    }
}
