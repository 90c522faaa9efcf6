// Text that is copied from slides or a PDF file brings curly quotes, long dashes and odd spaces.
#pragma once

#include "as/assembler.h"

// Reports the first in the current statement. Returns whether there is one.
COLD bool report_pasted_character(Assembler *as);

// Such a character could pass as part of a new name, so each name is checked.
void reject_pasted_characters(Assembler *as, Text name);
