// A DWARF expression is a program for a small stack machine that finds where a variable is.
#pragma once

#include "binutils/common/dwarf/units.h"

// Prints the operations of an expression. Returns whether it uses the function's frame base.
bool put_expression(const Unit *unit, Reader expression);
