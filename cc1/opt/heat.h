// With a profile, a function's level follows from how much it ran.
#pragma once

#include "cc1/ir/ir.h"

// One that never ran is made small, as at -Os, and is kept apart from the others. Without a
// profile, one that has the attribute cold is made small.
void notice_idleness(IrFunction *function);

// One that has hot code may grow, as at -O3, and is kept with its like. Ask after inlining.
void notice_heat(IrFunction *function, Arena *scratch);
