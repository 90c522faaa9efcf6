// Jump threading, for a pass that has found out more about some edges than the threader can.
#pragma once

#include "cc1/ir/dominators.h"
#include "cc1/ir/edit.h"

// `onward` is by BlockId, and may have NULLs. For each arrival, it has 1 + the index of the
// successor that the block's branch is then sure to take, or 0.
bool thread_jumps_knowing(IrFunction *function, Arena *scratch, Dominators dominators,
                          uint8_t *const *onward);
