// The sections that list functions to run at start and at exit.
#pragma once

#include "ld/model.h"

enum { NO_PRIORITY = 65536 };

// .init_array.00100 runs before .init_array.00200, and plain .init_array after both.
uint64_t run_priority(const InputSection *section);
