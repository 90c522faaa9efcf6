// The arithmetic of #if. Every value is an intmax_t or a uintmax_t, macros are expanded as the
// tokens are read, and any name that is left counts as 0.
#pragma once

#include "cpp/preprocessor.h"

// Reads the rest of the line. A mistake is reported and counts as false. If the whole expression
// is `!defined X`, then X is stored in `guard`.
bool evaluate_condition(Preprocessor *pp, Token directive, Name **guard);

// Reads an expression and the ')' after it. After a mistake, reports it and returns false.
bool evaluate_to_parenthesis(Preprocessor *pp, int64_t *value);
