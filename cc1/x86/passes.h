// The steps from IR to assembly text that know about x86-64. cc1/backend.c runs them in order.
#pragma once

#include "cc1/x86/machine.h"

// Fills `machine`, which is reset first. Unless this is -O0, the function's blocks have their
// predecessors, loops and frequencies, and no edge is critical.
void select_instructions(MachineFunction *machine, IrFunction *function);

// After allocation: turns copies into moves, and deletes those that move nothing.
void resolve_copies(MachineFunction *function);

// Replaces instructions and pairs of them by shorter or faster ones.
void improve_instructions(MachineFunction *function);

// Bypasses blocks that only jump, and copies very short blocks over the jumps to them.
void shorten_paths(MachineFunction *function);

// Places the slots, and writes the prologue and the epilogues.
void build_frame(MachineFunction *function);

// Deletes each jump to the next instruction, turning a condition round where that makes one.
void use_fall_through(MachineFunction *function);
