// The parts of making a stack frame that are the same on any processor. A back end's build_frame
// decides which registers to save, calls lay_out_slots and then settle_frame, and writes the
// prologue and the epilogues.
#pragma once

#include "cc1/machine/machine.h"

// Before selection: decides the frame's alignment, and which registers it keeps for itself.
void choose_frame_shape(MachineFunction *function);

// After allocation, which may have made slots that need more alignment.
void align_frame_for_spills(MachineFunction *function);

uint32_t alignment_in_frame(const IrFunction *function, const Slot *slot);

// How far down the slot begins, if it is put next below the first `above` bytes of the frame.
uint64_t depth_of_slot(const IrFunction *function, const Slot *slot, uint64_t above);

// plain_frame.c. For lay_out_slots at -O0: gives each slot its offset, and returns the depth.
uint64_t stack_plain_slots(MachineFunction *function, uint64_t top);

// Stacks the slots below the first `top` bytes of the frame, and sets `locals_size`. Returns the
// size of it all, with the room for outgoing arguments. A realigned frame counts from where it is
// aligned, so its `top` is 0.
uint64_t lay_out_slots(MachineFunction *function, uint64_t top);

// Turns every operand in the frame into a register and an offset. `base` plus `offset` is the
// canonical frame address, and `size` is what lay_out_slots gave.
void settle_frame(MachineFunction *function, Register base, int64_t offset, uint64_t size);
