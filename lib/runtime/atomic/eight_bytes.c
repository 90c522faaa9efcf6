// Atomic operations on eight bytes.
#include <stdint.h>

typedef uint64_t Word;
#define SIZED(name) name##_8

#include "lib/runtime/atomic/inline_sizes.h"
