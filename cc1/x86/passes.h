// The steps from IR to finished machine code, apart from register allocation. cc1/backend.c runs
// them.
#pragma once

#include "cc1/x86/machine.h"

// Fills `machine`, which is reset first. Unless this is -O0, the function's blocks have their
// predecessors, loops and frequencies, and no edge is critical.
void select_instructions(MachineFunction *machine, IrFunction *function);

// After allocation: turns copies into moves, and deletes those that move nothing.
void resolve_copies(MachineFunction *function);

// Lets returns at the start of the function go before the prologue, if they need no frame.
void return_before_prologue(MachineFunction *function);

// Replaces instructions and pairs of them by shorter or faster ones.
void improve_instructions(MachineFunction *function);

// Bypasses blocks that only jump, and copies very short blocks over the jumps to them.
void shorten_paths(MachineFunction *function);

// For build_frame: gives each slot its depth below `top`, as a negative offset, and returns the
// greatest depth.
uint64_t stack_slots(MachineFunction *function, uint64_t top);

// Places the slots, and writes the prologue and the epilogues.
void build_frame(MachineFunction *function);

// Deletes each jump to the next instruction, turning a condition round where that makes one.
void use_fall_through(MachineFunction *function);
