// Allocation that cannot fail: running out of memory ends the program with a message.
#pragma once

#include "lib/base/fatal.h"

#include <stdlib.h>

void *allocate(size_t size);
void *allocate_zeroed(size_t count, size_t size);
void *reallocate(void *memory, size_t count, size_t size);
