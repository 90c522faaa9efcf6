// Adding machine instructions at the selector's cursor.
#include "cc1/x86/select/selector.h"

MachineInstruction *emit_instruction(Selector *selector, MachineInstruction *instruction) {
    instruction->position = selector->position;
    machine_insert(selector->block, instruction, selector->cursor);
    return instruction;
}

MachineInstruction *emit0(Selector *selector, X86Opcode opcode) {
    return emit_instruction(selector, machine_allocate(selector->machine, opcode, 0));
}

MachineInstruction *emit1(Selector *selector, X86Opcode opcode, Operand operand) {
    return emit_instruction(selector, machine_instruction(selector->machine, opcode, 1, &operand));
}

MachineInstruction *emit2(Selector *selector, X86Opcode opcode, Operand first, Operand second) {
    return emit_instruction(
        selector, machine_instruction(selector->machine, opcode, 2, (Operand[]){first, second}));
}

MachineInstruction *emit3(Selector *selector, X86Opcode opcode, Operand first, Operand second,
                          Operand third) {
    Operand operands[] = {first, second, third};
    return emit_instruction(selector, machine_instruction(selector->machine, opcode, 3, operands));
}

static bool is_sse_register(const Selector *selector, Operand operand) {
    Register name = operand.name[0];
    if (operand.kind != OPERAND_REGISTER)
        return false;
    return is_virtual(name) ? selector->machine->registers.items[name].allowed & SSE_REGISTERS
                            : name >= XMM0;
}

// Writing 32 bits of a register clears the rest, and is the shortest form.
static void emit_integer_constant(Selector *selector, Operand to, Operand constant) {
    if (to.size < 8 || constant.anchor || constant.integer == (uint32_t)constant.integer)
        emit2(selector, X86_MOV, resized(to, 4), constant);
    else
        emit2(selector, fits_int32(constant.integer) ? X86_MOV : X86_MOVABS, to, constant);
}

static void emit_copy(Selector *selector, Operand to, Operand from) {
    if (is_virtual(to.name[0]) && !is_virtual(from.name[0]))
        selector->machine->registers.items[to.name[0]].hint = from.name[0];
    unsigned size = MAX(MIN(to.size, from.size), 4);
    emit2(selector, X86_COPY, resized(to, size), resized(from, size));
}

void emit_move(Selector *selector, Operand to, Operand from) {
    bool to_sse = is_sse_register(selector, to), from_sse = is_sse_register(selector, from);
    if (to.kind == OPERAND_REGISTER && from.kind == OPERAND_REGISTER) {
        if (to_sse == from_sse)
            emit_copy(selector, to, from);
        else if (to.size == 8)
            emit2(selector, X86_MOVQ, to, from);
        else
            emit2(selector, X86_MOVD, resized(to, 4), resized(from, 4));
    } else if (to_sse || from_sse) {
        emit2(selector, to.size == 16 ? X86_MOVUPS : X86_MOVS, to, from);
    } else if (to.kind == OPERAND_MEMORY) {
        emit2(selector, X86_MOV, to, resized(from, to.size));
    } else if (from.kind == OPERAND_IMMEDIATE) {
        emit_integer_constant(selector, to, from);
    } else if (from.size < 4) {
        emit2(selector, X86_MOVZX, resized(to, 4), from);
    } else {
        emit2(selector, X86_MOV, resized(to, from.size), from);
    }
}

void emit_jump_if(Selector *selector, ConditionCode code, MachineBlock *target) {
    emit1(selector, X86_JCC, to_block(target))->condition = code;
}

void continue_in(Selector *selector, MachineBlock *block) {
    selector->block = block;
    selector->cursor = NULL;
}

Operand new_register(Selector *selector, IrType type) {
    MachineFunction *machine = selector->machine;
    RegisterSet kind = is_sse(type) ? SSE_REGISTERS : INTEGER_REGISTERS;
    VECTOR_PUSH(machine->registers, (VirtualRegister){.allowed = kind & machine->allocatable,
                                                      .size = register_size(type)});
    return in_register(machine->registers.count - 1, ir_size(type));
}
