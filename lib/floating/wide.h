// Bits as one integer, to compute with.
#pragma once

#include "lib/floating/floating.h"

__extension__ typedef __int128 Wide;
__extension__ typedef unsigned __int128 UnsignedWide;

static inline UnsignedWide wide_of(Bits bits) {
    return (UnsignedWide)bits.high << 64 | bits.low;
}

static inline Bits bits_of(UnsignedWide value) {
    return (Bits){(uint64_t)value, (uint64_t)(value >> 64)};
}
