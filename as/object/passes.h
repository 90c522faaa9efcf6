// The steps that turn what was read into a file, other than those of symbols, sections and fixups,
// which their own headers declare.
#pragma once

#include "as/object/value.h"

// Gives every tail its size, and so every label its offset within its section.
void lay_out(Assembler *as);

void object_write(Assembler *as);
