// Keeps the debugger's notes true through a pass that knows nothing of them, even if it takes away
// paths that the program would have followed.
#pragma once

#include "cc1/ir/ir.h"

typedef struct PathWatch PathWatch;

// Before and after the pass, on a function with notes.
PathWatch *watch_paths(IrFunction *function, Arena *scratch);
void blur_lost_paths(PathWatch *watch);
