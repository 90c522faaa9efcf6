// Atomic operations on four bytes.
#include <stdint.h>

typedef uint32_t Word;
#define SIZED(name) name##_4

#include "lib/runtime/atomic/inline_sizes.h"
