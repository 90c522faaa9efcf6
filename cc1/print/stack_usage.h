// How much stack each function takes: -fstack-usage, -Wstack-usage and -Wframe-larger-than.
#pragma once

#include "cc1/machine/machine.h"

void note_stack_usage(const MachineFunction *machine);
void report_stack_usage(void); // at the end of the file
