// The loop that reads the input, one statement at a time.
#pragma once

#include "as/assembler.h"

void assemble_inputs(Assembler *as);
