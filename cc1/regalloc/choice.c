// What the two allocators share about choosing a register.
#include "cc1/ir/report.h"
#include "cc1/regalloc/regalloc.h"

Register preferred_register(RegisterSet candidates) {
    if (candidates & REGISTER_BIT(RAX))
        return RAX;
    if (candidates & REGISTER_BIT(RDX)) // %rcx is better left free for shifts
        return RDX;
    return first_register(candidates & CALLER_SAVED ? candidates & CALLER_SAVED : candidates);
}

void report_register_shortage(const MachineFunction *function, const MachineInstruction *at) {
    assert(at->opcode == X86_ASM);
    report_in_function(SEVERITY_ERROR, function->ir, at->position,
                       "this asm statement needs more registers than its constraints leave");
}
