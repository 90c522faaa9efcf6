// Reading a C file just closely enough to see whether it defines a name.
#pragma once

#include "lib/base/text.h"

// True only if it is sure: the definition is external, and under no #if. `source` ends with NUL.
bool source_defines(const char *source, Text name);
