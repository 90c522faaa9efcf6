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

// After each block's labels, and on both sides of each instruction.
void debug_block(DebugWriter *writer, const MachineBlock *block);
void debug_before(DebugWriter *writer, const MachineInstruction *instruction);
void debug_after(DebugWriter *writer, const MachineInstruction *instruction);

// Just after its last instruction.
void debug_end_function(DebugWriter *writer);

// After everything else. An object or function that is not `is_written` was optimised away.
void debug_end_file(DebugWriter *writer);
