// long double, on the x87 unit. Each value has a slot of its own: an operation pushes its operands
// on the x87 stack and pops its result, so the stack is empty in between and needs no allocator.
#include "cc1/machine/constants.h"
#include "cc1/x86/select/selector.h"

enum { X87_SIZE = 16, ROUND_TOWARD_ZERO = 0xc00 };

static Operand new_temporary(Selector *selector, unsigned size) {
    return at_slot(ir_new_slot(selector->ir, size, size), size);
}

static Operand x87_home(Selector *selector, Value value) {
    ValueState *state = &selector->values[value];
    if (!state->home)
        state->home = new_temporary(selector, X87_SIZE).slot;
    return at_slot(state->home, X87_SIZE);
}

void x87_push(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    Operand source;
    if (ir_has(instruction, OP_FLOATING)) {
        IrWide bits = instruction->opcode == IR_CONSTANT ? *instruction->wide : (IrWide){0};
        source = at_symbol(ANCHOR_SYMBOL, pooled_constant(bits, X87_SIZE), X87_SIZE);
    } else if (is_foldable_load(selector, value)) {
        source = use_address(selector, address_of(instruction), X87_SIZE);
    } else {
        source = x87_home(selector, value);
    }
    emit1(selector, X86_FLD, source);
}

void x87_pop(Selector *selector, Value result) {
    if (result && is_needed(selector, result))
        emit1(selector, X86_FSTP, x87_home(selector, result));
    else
        emit0(selector, X86_FPOP);
}

// The x87 unit reaches other types only through memory.
static void convert_to_x87(Selector *selector, Value value, Value from) {
    Operand source = use_register_or_memory(selector, from);
    if (source.kind == OPERAND_REGISTER) {
        Operand temporary = new_temporary(selector, source.size);
        emit_move(selector, temporary, source);
        source = temporary;
    }
    emit1(selector, ir_is_integer(type_of(selector, from)) ? X86_FILD : X86_FLD, source);
    x87_pop(selector, value);
}

// fistp rounds as the control word says, and C wants the fraction dropped.
static void pop_truncated(Selector *selector, Operand to) {
    Operand usual = new_temporary(selector, 2), truncating = new_temporary(selector, 2);
    emit1(selector, X86_FNSTCW, usual);
    emit1(selector, X86_FNSTCW, truncating);
    emit2(selector, X86_OR, truncating, immediate(ROUND_TOWARD_ZERO));
    emit1(selector, X86_FLDCW, truncating);
    emit1(selector, X86_FISTP, to);
    emit1(selector, X86_FLDCW, usual);
}

static void convert_from_x87(Selector *selector, Value value, Value from) {
    IrType type = type_of(selector, value);
    Operand temporary = new_temporary(selector, ir_size(type));
    x87_push(selector, from);
    if (ir_is_integer(type))
        pop_truncated(selector, temporary);
    else
        emit1(selector, X86_FSTP, temporary);
    emit_move(selector, result_register(selector, value), temporary);
}

static X86Opcode x87_opcode(Opcode opcode) {
    switch (opcode) {
    case IR_ADD: return X86_FADDP;
    case IR_SUBTRACT: return X86_FSUBP;
    case IR_MULTIPLY: return X86_FMULP;
    case IR_DIVIDE: return X86_FDIVP;
    case IR_NEGATE: return X86_FCHS;
    case IR_ABSOLUTE: return X86_FABS;
    default: assert(opcode == IR_SQUARE_ROOT); return X86_FSQRT;
    }
}

void select_x87(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    if (instruction->type != IR_F80) {
        convert_from_x87(selector, value, operand_of(instruction));
    } else if (type_of(selector, operand_of(instruction)) != IR_F80) {
        convert_to_x87(selector, value, operand_of(instruction));
    } else {
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            x87_push(selector, ir_operands(instruction)[i]);
        if (instruction->opcode != IR_COPY)
            emit0(selector, x87_opcode(instruction->opcode));
        x87_pop(selector, value);
    }
}
