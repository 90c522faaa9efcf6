// Static data: variables that outlive a call, string literals, and tables of constants.
#pragma once

#include "cc1/lower/lowering.h"

void lower_static_object(Lowering *lower, Symbol *symbol, const Initializer *initializer);
IrSymbol *lower_string(Lowering *lower, StringLiteral *string);

// A nameless constant with the contents that the initialiser gives.
IrSymbol *lower_constant_object(Lowering *lower, const Initializer *initializer,
                                uint32_t alignment);
