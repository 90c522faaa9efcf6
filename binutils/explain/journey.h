// --line: one line of source through every stage, as plain text.
#pragma once

#include "binutils/explain/model.h"

// A line that is not in the build is reported.
void print_journey(const Build *build, const char *path, uint32_t line);
