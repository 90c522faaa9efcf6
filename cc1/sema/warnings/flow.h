// Warnings that depend on the order in which things happen in a function: running off its end,
// falling into the next case, reading a variable that has no value yet, indexing outside an array,
// and evaluating a macro's argument twice.
#pragma once

#include "cc1/sema/ast.h"

// Costs nothing unless one of those warnings is on.
void check_flow(const Function *function);
