// Atomic operations on one byte.
#include <stdint.h>

typedef uint8_t Word;
#define SIZED(name) name##_1

#include "lib/runtime/atomic/inline_sizes.h"
