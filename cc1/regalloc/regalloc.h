// Register allocation: giving each virtual register a real one, and a slot when there are too few.
// Both allocators take the same machine code and leave it in the same form.
#pragma once

#include "cc1/machine/machine.h"

// Quick, and keeps nothing in a register from one block to the next. For -O0.
void allocate_locally(MachineFunction *function);

// Looks at the whole function. No edge may be critical.
void allocate_globally(MachineFunction *function);

// Stops the compiler unless every use of a virtual register finds the value that it should.
void check_allocation(const MachineFunction *function);

// Reports that an instruction needs more registers than exist, as only an asm statement can.
void report_register_shortage(const MachineFunction *function, const MachineInstruction *at);

// The registers in the order in which they are tried: those that cost nothing to use come first.
// Returns the first one that is in the set, or NO_REGISTER.
Register preferred_register(RegisterSet candidates);
