// Debug information: DWARF 5, written as assembler directives beside the code.
//
// Lowering describes types, variables and functions (see lower/describe.h). The printer calls
// the functions here as it goes, and only under -g.
#pragma once

#include "cc1/machine/machine.h"
#include "lib/base/buffer.h"
#include "lib/c/origin.h"

typedef struct DebugWriter DebugWriter;

DebugWriter *debug_begin_file(Buffer *assembly, Origins *origins);

// Just after the function's label.
void debug_begin_function(DebugWriter *writer, const MachineFunction *machine);

// After each block's labels, and after each instruction.
void debug_block(DebugWriter *writer, const MachineBlock *block);
void debug_instruction(DebugWriter *writer, const MachineInstruction *instruction);

// Before each machine instruction of the body whose position differs from the last one's. The
// first call follows the prologue.
void debug_position(DebugWriter *writer, uint32_t position);

// Just after its last instruction.
void debug_end_function(DebugWriter *writer);

// After everything else. An object or function that is not `is_written` was optimised away.
void debug_end_file(DebugWriter *writer);
