// Debug information: DWARF 5, written as assembler directives beside the code.
//
// Lowering describes types, variables and functions (see describe.h). The writer of the assembly
// calls the functions here as it goes, and only under -g.
#pragma once

#include "cc1/x86/machine.h"
#include "lib/base/buffer.h"
#include "lib/c/origin.h"

// Where a slot came to lie: `offset` bytes from what `base` holds throughout the function's body.
// With NO_REGISTER it is from the canonical frame address, the stack pointer before the call.
typedef struct SlotPlace {
    Register base;
    int64_t offset;
} SlotPlace;

void debug_begin_file(Buffer *assembly, Origins *origins);

// Just after the function's label.
void debug_begin_function(const MachineFunction *machine);

// After each block's labels, and after each instruction.
void debug_block(const MachineBlock *block);
void debug_instruction(const MachineInstruction *instruction);

// Before each machine instruction of the body whose position differs from the last one's. The
// first call follows the prologue.
void debug_position(const IrFunction *function, uint32_t position);

// Just after its last instruction. `slots` is indexed by SlotId.
void debug_end_function(const IrFunction *function, const SlotPlace *slots);

// After everything else. An object or function that is not `is_written` was optimised away.
void debug_end_file(void);
