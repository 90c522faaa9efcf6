// What the two allocators share about choosing a register.
#include "cc1/ir/report.h"
#include "cc1/regalloc/regalloc.h"

Register preferred_register(RegisterSet candidates) {
    const RegisterSet *preferred = target_registers.preferences;
    while (candidates && !(candidates & *preferred))
        preferred++;
    return first_register(candidates & *preferred);
}

void report_register_shortage(const MachineFunction *function, const MachineInstruction *at) {
    assert(at->opcode == MACHINE_ASM);
    report_in_function(SEVERITY_ERROR, function->ir, at->position,
                       "this asm statement needs more registers than its constraints leave");
}
