// How many processes may run at once.
#pragma once

#include "lib/base/parallel.h"

// A parallel make may have processors to spare. Each is a byte in a pipe, its "jobserver", which
// must be put back. The first never waits, and returns how many it got.
size_t borrow_tokens(size_t most);
void return_tokens(void);
