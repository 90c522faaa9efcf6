// After allocation, the instructions that stood in for real ones take their final form, and the
// registers that the function changes are noted for the prologue.
#include "cc1/machine/passes.h"

bool moves_nothing(const MachineInstruction *copy) {
    const Operand *to = &copy->operands[0], *from = &copy->operands[1];
    if (to->kind != from->kind)
        return false;
    return to->kind == OPERAND_SPILLED ? to->slot == from->slot : to->real[0] == from->real[0];
}

// False if the instruction should be deleted.
static bool resolve(MachineInstruction *instruction) {
    switch (instruction->opcode) {
    case MACHINE_UNDEFINED: return false;
    case MACHINE_COPY:
        if (moves_nothing(instruction))
            return false;
        instruction->opcode = backend.move_for(instruction);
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
