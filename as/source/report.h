// Messages about places in the sources.
#pragma once

#include "as/source/source.h"

// `at` is any character that was read, or NULL for no place.
COLD PRINTF_LIKE(3) void error_at(Assembler *as, const char *at, const char *format, ...);
COLD PRINTF_LIKE(3) void warning_at(Assembler *as, const char *at, const char *format, ...);

// Reports an error and abandons the rest of the line.
COLD PRINTF_LIKE(3) _Noreturn void reject(Assembler *as, const char *at, const char *format, ...);

// A curly quote or the like could pass as part of a new name, so each name is checked.
void reject_pasted_characters(Assembler *as, Text name);

// If the statement that failed is one that only a Mac's assembler takes, says so and ends the
// program.
void stop_if_for_macos(Assembler *as);
