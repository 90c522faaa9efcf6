// The instructions of call frame information edit a row of rules: one for the canonical frame
// address (CFA), and one for each saved register. lib/dwarf/frames.h says where they are kept.
#pragma once

#include "binutils/common/dwarf/units.h"
#include "lib/dwarf/frames.h"

// Prints the instructions, or the table that they make. For an FDE, `inherited` is its CIE's.
void print_frame_instructions(const Cie *cie, const Reader *inherited, Reader instructions,
                              uint64_t address);
