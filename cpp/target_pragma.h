// The pragmas that change the macros of the processor's features.
#pragma once

#include "cpp/preprocessor.h"

void run_target(Preprocessor *pp, Token name, const Token *operands);

// push_options, pop_options and reset_options.
void run_option_stack(Preprocessor *pp, Token name, const Token *operands);
