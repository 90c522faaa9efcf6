// Reading the operands of an instruction. Each syntax has its own parser, and both produce the
// same Operand.
#pragma once

#include "as/syntax/expression.h"
#include "as/x86/instruction.h"

// The register that comes next, or NULL if something else does.
const Register *parse_register(Assembler *as);

void att_parse_operand(Assembler *as, Operand *operand);
void intel_parse_operand(Assembler *as, Operand *operand);

// For the expression parser, inside an Intel operand. The first returns false if what comes next
// is nothing peculiar to that syntax. The second is for values that hold registers.
bool intel_parse_primary(Assembler *as, Value *value);
Value intel_combine(Assembler *as, Operator operation, Value left, Value right, const char *at);
