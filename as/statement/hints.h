// Finding the real cause of a mistake. None of this runs while the input is correct.
#pragma once

#include "as/assembler.h"

// Reports a curly quote or the like in the current statement, or that it is written in the other
// syntax. Returns whether either is so.
COLD bool report_root_cause(Assembler *as);

COLD _Noreturn void reject_unknown_keyword(Assembler *as, Text written, const char *lower_case);

// After errors in a file: adds a note if it was meant for the C preprocessor.
COLD void note_missing_preprocessor(const Source *source);
