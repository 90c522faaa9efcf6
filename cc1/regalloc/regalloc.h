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
