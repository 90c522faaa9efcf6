// The order of the blocks of a function that has a profile.
#pragma once

#include "cc1/ir/loops.h"

// Places every reachable block. None may be placed yet, and their frequencies must be known.
void chain_blocks(IrFunction *function, const Loops *loops, Arena *scratch);
