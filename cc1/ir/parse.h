// Reads the text that print.h writes, so that a pass can be tried on IR written by hand.
//
// Commas are optional, and # begins a comment. A function that is only called is the C library's.
// Asm statements, labels, static data and calls that pass blocks or return pairs have no form that
// can be read.
#pragma once

#include "cc1/ir/ir.h"

typedef VECTOR(IrFunction *) IrFunctions;

// Each function is verified, and is made its symbol's. A mistake ends the program with a message.
IrFunctions ir_parse(const char *file_name, Text text);
