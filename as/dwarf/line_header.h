// The header of .debug_line, and the numbers in it that the program after it must agree with.
#pragma once

#include "as/object/section.h"

// A special opcode is OPCODE_BASE or more, and moves the line by one of LINE_RANGE amounts from
// LINE_BASE up.
enum { LINE_BASE = -5, LINE_RANGE = 14, OPCODE_BASE = 13 };

void put_line_header(Assembler *as, Section *section);
