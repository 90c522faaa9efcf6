// Guessing how often each block runs.
#pragma once

#include "cc1/ir/loops.h"

// A loop is thought to turn this often each time that it is entered.
enum { TURNS_PER_LOOP = 8 };

// Sets each block's frequency, taking the first block's as 1.
void estimate_frequencies(IrFunction *function, const Loops *loops, Arena *scratch);
