// After allocation, the instructions that stood in for real ones take their final form, and the
// registers that the function changes are noted for the prologue.
#include "cc1/x86/passes.h"

static bool moves_nothing(const MachineInstruction *copy) {
    const Operand *to = &copy->operands[0], *from = &copy->operands[1];
    if (to->kind != from->kind)
        return false;
    return to->kind == OPERAND_SPILLED ? to->slot == from->slot : to->real[0] == from->real[0];
}

static X86Opcode move_for(const MachineInstruction *copy) {
    const Operand *to = &copy->operands[0], *from = &copy->operands[1];
    const Operand *reg = to->kind == OPERAND_REGISTER ? to : from;
    if (reg->real[0] < XMM0)
        return X86_MOV;
    if (to->kind == from->kind)
        return X86_MOVAPS;
    return reg->size == SSE_SIZE ? X86_MOVAPS : X86_MOVS;
}

// False if the instruction should be deleted.
static bool resolve(MachineInstruction *instruction) {
    switch (instruction->opcode) {
    case X86_UNDEFINED: return false;
    case X86_COPY:
        if (moves_nothing(instruction))
            return false;
        instruction->opcode = move_for(instruction);
        return true;
    case X86_CLEAR_SSE:
        instruction->operands[instruction->operand_count++] = instruction->operands[0];
        return true;
    default: return true;
    }
}

void resolve_copies(MachineFunction *function) {
    for (MachineBlock *block = function->first_block; block; block = block->next) {
        for (MachineInstruction *at = block->first; at; at = at->next) {
            if (resolve(at))
                function->written |= written_registers(at);
            else
                machine_remove(block, at);
        }
    }
}
