// Checking the arguments of printf, scanf and their kin against the format string.
#pragma once

#include "cc1/sema/ast.h"

typedef enum FormatStyle { FORMAT_NONE, FORMAT_PRINTF, FORMAT_SCANF } FormatStyle;

// `details` are those of a function with a format; the arguments have been converted.
void check_format(const SymbolDetails *details, Expr *const *arguments, uint32_t count);
