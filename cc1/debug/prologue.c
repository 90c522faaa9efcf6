// A parameter that lives in a slot is not there until the prologue has stored it. A debugger steps
// over the textbook prologue, which sets up the frame pointer, by itself. With any other it would
// stop at the first instruction and show what the slots held before. So the line table marks where
// such a prologue ends, and the parameters' locations say that the slots count only from there.
#include "cc1/debug/writer.h"

static bool has_parameter_in_slot(const IrFunction *function) {
    for (size_t i = 0; i < function->variables.count; i++) {
        const IrVariable *variable = &function->variables.items[i];
        if (!variable->scope && variable->slot && variable->description->is_parameter)
            return true;
    }
    return false;
}

static bool names_slot(const MachineInstruction *instruction) {
    for (unsigned i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].anchor == ANCHOR_SLOT)
            return true;
    return false;
}

// The prologue's instructions have position 0, and come before any jump or label. The optimiser may
// have put some of the body among them.
Prologue find_prologue(const MachineFunction *function) {
    Prologue prologue = {0};
    if ((level_of(function->ir) == OPTIMIZE_NONE && function->has_frame_pointer) ||
        !has_parameter_in_slot(function->ir))
        return prologue;
    bool is_in_body = false;
    for (const MachineBlock *block = function->first_block;
         block && !block->number && !block->label; block = block->next) {
        for (const MachineInstruction *at = block->first; at; at = at->next) {
            if (machine_has(at, LEAVES))
                return prologue;
            is_in_body = at->position || (is_in_body && !names_slot(at));
            if (!is_in_body)
                prologue.last = at;
        }
    }
    return prologue;
}
