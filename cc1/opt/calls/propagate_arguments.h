#pragma once

// Where every call of a local function gives a parameter the same constant, the function's body
// gets that constant in its place. It works on all the functions that ir_symbols have.
void propagate_arguments(void);
