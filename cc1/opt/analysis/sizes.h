// Guessing the size of code, for the passes that copy it.
#pragma once

#include "cc1/ir/edit.h"

static inline bool optimizing_for_size(const IrFunction *function) {
    return level_of(function) == OPTIMIZE_SIZE;
}

// About how many machine instructions it becomes.
unsigned instruction_size(const IrFunction *function, const Instruction *instruction);

// The size of a copy of the block, or some number above `limit` if it is larger or cannot be made.
unsigned size_of_copy(const IrFunction *function, BlockId block, unsigned limit);
