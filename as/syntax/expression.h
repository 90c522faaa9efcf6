// Expressions, as operands and directives hold them.
#pragma once

#include "as/source/scan.h"

Value parse_expression(Assembler *as);

// The symbol whose name comes next.
Symbol *read_symbol(Assembler *as);

// One operand of a binary operator, with its own unary operators.
Value parse_unary(Assembler *as);

// An expression whose value must be known already. The second also checks its range.
int64_t parse_constant(Assembler *as);
int64_t parse_constant_within(Assembler *as, int64_t least, int64_t most, const char *what);

// Rejects a number, written at `at`, that is too large for `size` bytes.
void check_fits(Assembler *as, const char *at, const Value *value, unsigned size);

// The digits of a number of up to 128 bits, in any base: the low half, then the high.
void read_integer(Assembler *as, uint64_t halves[2]);
