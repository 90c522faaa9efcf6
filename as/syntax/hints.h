// Finding the real cause of a mistake. None of this runs while the input is correct, apart from
// two quick checks.
#pragma once

#include "as/assembler.h"

// Ends the program if a file is plainly not assembly text.
void check_is_text(const char *name, Text contents);

// Reports a curly quote, or the like, in the current statement. Returns whether there is one.
bool report_pasted_character(Assembler *as);

// Such a character could pass as part of a new name, so each is checked.
void reject_pasted_characters(Assembler *as, Text name);

COLD _Noreturn void reject_unknown_keyword(Assembler *as, Text written, const char *lower_case);
COLD _Noreturn void reject_unknown_register(Assembler *as, const char *at, Text name);

// After an error: adds a note if the statement is written in the other syntax.
COLD void explain_rejected_statement(Assembler *as);
