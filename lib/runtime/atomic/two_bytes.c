// Atomic operations on two bytes.
#include <stdint.h>

typedef uint16_t Word;
#define SIZED(name) name##_2

#include "lib/runtime/atomic/inline_sizes.h"
