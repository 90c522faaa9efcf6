// How many processes may run at once.
#pragma once

#include "lib/base/common.h"

size_t count_processors(void);

// A parallel make is already keeping every processor busy.
bool is_under_parallel_make(void);

// But it may have some to spare. Each is a byte in a pipe, its "jobserver", which must be put back.
// The first never waits, and returns how many it got.
size_t borrow_tokens(size_t most);
void return_tokens(void);
