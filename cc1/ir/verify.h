// Checks that a function keeps the rules in ir.h and opcodes.def.
#pragma once

#include "cc1/ir/ir.h"

// The first fault that is found, in words; or NULL. The blocks must have been linked.
const char *ir_verify(const IrFunction *function, Arena *scratch);

// Of an opcode that has a signature.
unsigned ir_operand_count(Opcode opcode);
