// The loop that reads the input, one statement at a time.
#pragma once

#include "as/assembler.h"

void assemble_inputs(Assembler *as);

// For a change after which the same text may mean something else, such as a switch of syntax.
void forget_cached_lines(Assembler *as);
