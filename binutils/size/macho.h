// The sizes in a Mach-O file, as a Mac's size prints them.
#pragma once

#include "binutils/common/files/input.h"

// One line of sums by segment, in `radix`.
void print_macho_summary(const Input *input, int radix, bool has_heading, bool is_named);

// Each segment, and under it each of its sections.
void print_macho_segments(const Input *input, int radix, bool is_named);
