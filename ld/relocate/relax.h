// Relaxation. A compiler does not know where a symbol will be defined, so it writes code that
// would work anywhere. The linker knows, and may put cheaper code of the same length in its place.
#pragma once

#include "ld/sections/relocation.h"

// Whether the instructions around a relocation are those that a formula's rewriting expects.
bool can_rewrite(const Run *run, uint32_t index, Formula formula);

// Replaces them. `field` is where the relocation pointed, in the image.
void rewrite(char *field, Formula formula);

// Whether the field is the distance in a direct call or jump.
bool is_branch_target(const Run *run, uint32_t index);
