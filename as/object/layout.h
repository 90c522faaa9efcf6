// Layout gives every tail its size, and so every label its offset within its section.
#pragma once

#include "as/object/value.h"

void lay_out(Assembler *as);

// Gives each view symbol its value, from the addresses as they now stand.
void number_views(Assembler *as);
