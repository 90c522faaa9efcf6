// The value of a constant.
#pragma once

#include <stdint.h>

// An integer, extended to 128 bits as its type demands, or the bytes of a floating value in its
// own format, padded with zeros.
typedef struct Bits {
    uint64_t low, high;
} Bits;
