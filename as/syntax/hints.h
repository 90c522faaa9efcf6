// Finding the real cause of a mistake. None of this runs while the input is correct, apart from
// two quick checks.
#pragma once

#include "as/assembler.h"

// Ends the program if a file is plainly not assembly text.
void check_is_text(const char *name, Text contents);

// Reports a curly quote or the like in the current statement, or that it is written in the other
// syntax. Returns whether either is so.
COLD bool report_root_cause(Assembler *as);

// A curly quote or a long dash could pass as part of a new name, so each is checked.
void reject_pasted_characters(Assembler *as, Text name);

COLD _Noreturn void reject_unknown_keyword(Assembler *as, Text written, const char *lower_case);
COLD _Noreturn void reject_unknown_register(Assembler *as, const char *at, Text name);

// After errors in a file: adds a note if it was meant for the C preprocessor.
COLD void note_missing_preprocessor(const Source *source);
