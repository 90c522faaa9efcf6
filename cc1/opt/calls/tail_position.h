// A call whose result is returned at once needs nothing more of its caller's frame.
#pragma once

#include "cc1/ir/ir.h"

// Whether nothing can point into the frame.
bool can_give_up_frame(const IrFunction *function, Arena *scratch);

// Finds what the function returns if nothing but phis and a return follow the block. The count is
// -1 if something else does.
int returned_values(const IrFunction *function, BlockId block, Value values[2]);

// Whether all that follows the value's block is a return, of that value or of none.
bool is_returned(const IrFunction *function, Value value);
