// -fstack-usage: a file with a line for each function, that says how much stack it takes.
#pragma once

#include "cc1/machine/machine.h"

void list_stack_usage(const MachineFunction *machine); // once its frame is built
void write_stack_usage(void);
