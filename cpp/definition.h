// The part of a #define after the macro's name: from text to parameters and a body, and back.
#pragma once

#include "cpp/macro.h"

// Reads from the cursor to the end of the line. After a mistake, reports it and returns false.
bool read_definition(Preprocessor *pp, Macro *macro);

// The whole #define line in a standard form, without a newline. The macro must be complete.
void put_definition(const Preprocessor *pp, Buffer *buffer, const Macro *macro);
