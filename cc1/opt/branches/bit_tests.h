// Asking whether a number is in a small set by testing one bit of a constant.
#pragma once

#include "cc1/ir/edit.h"

// Not zero if the set has the bit of that index. The greatest index must be less than a word's
// width.
Value build_bit_test(IrBuilder *builder, uint64_t set, Value index, uint64_t greatest);

// Does so for a chain of branches that starts with the block's, if there is one.
bool convert_set(IrFunction *function, BlockId block);
