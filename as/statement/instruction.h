// Reading an instruction, and handing it to the encoder.
#pragma once

#include "as/syntax/keyword.h"

// The first word has been read, unless the statement begins with a brace: then `keyword` is NULL.
void parse_instruction(Assembler *as, Text word, Keyword *keyword);
