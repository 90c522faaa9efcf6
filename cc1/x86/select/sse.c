// Arithmetic and conversions on float, double and vectors, which live in the SSE registers.
#include "cc1/x86/constants.h"
#include "cc1/x86/select/selector.h"

// By the type of a lane.
static const X86Opcode vector_sums[] = {[IR_I8] = X86_PADDB, X86_PADDW, X86_PADDD,
                                        X86_PADDQ,           X86_ADDPS, X86_ADDPD};
static const X86Opcode vector_differences[] = {[IR_I8] = X86_PSUBB, X86_PSUBW, X86_PSUBD,
                                               X86_PSUBQ,           X86_SUBPS, X86_SUBPD};
static const X86Opcode vector_products[] = {[IR_I16] = X86_PMULLW, [IR_F32] = X86_MULPS, X86_MULPD};

static X86Opcode arithmetic_opcode(const Instruction *instruction) {
    bool is_vector = instruction->type == IR_V128;
    IrType lane = instruction->detail;
    switch (instruction->opcode) {
    case IR_ADD: return is_vector ? vector_sums[lane] : X86_ADDS;
    case IR_SUBTRACT: return is_vector ? vector_differences[lane] : X86_SUBS;
    case IR_MULTIPLY: return is_vector ? vector_products[lane] : X86_MULS;
    case IR_DIVIDE: return !is_vector ? X86_DIVS : lane == IR_F32 ? X86_DIVPS : X86_DIVPD;
    case IR_AND: return X86_PAND;
    case IR_OR: return X86_POR;
    default: assert(instruction->opcode == IR_XOR); return X86_PXOR;
    }
}

static void select_arithmetic(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    Value left = instruction->few[0], right = instruction->few[1];
    if (ir_has(instruction, OP_COMMUTATIVE))
        order_operands(selector, &left, &right);
    Operand source = use_register_or_memory(selector, right);
    emit2(selector, arithmetic_opcode(instruction), start_from(selector, value, left), source);
}

// Negation flips the sign bit, and the absolute value clears it.
static void select_sign_change(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    uint64_t sign = (uint64_t)1 << (8 * ir_size(instruction->type) - 1);
    bool negates = instruction->opcode == IR_NEGATE;
    IrSymbol *mask = pooled_constant((IrWide){negates ? sign : sign - 1, 0}, 16);
    emit2(selector, negates ? X86_XORPS : X86_ANDPS,
          start_from(selector, value, instruction->few[0]), at_symbol(ANCHOR_SYMBOL, mask, 16));
}

// These keep the rest of the register that they write. Clearing it first spares them from waiting
// for whatever was there.
static void convert_to_floating(Selector *selector, X86Opcode opcode, Value value, Value from) {
    Operand source = use_register_or_memory(selector, from);
    Operand result = result_register(selector, value);
    emit1(selector, X86_CLEAR_SSE, result);
    emit2(selector, opcode, result, source);
}

void select_sse(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    Value first = instruction->few[0];
    bool is_double = instruction->type == IR_F64;
    switch (instruction->opcode) {
    case IR_NEGATE:
    case IR_ABSOLUTE: select_sign_change(selector, value); break;
    case IR_SQUARE_ROOT: {
        Operand result = start_from(selector, value, first);
        emit2(selector, X86_SQRTS, result, result);
        break;
    }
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
