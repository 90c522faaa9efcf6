// Integers of 128 bits, as two words.
#pragma once

#include <stdint.h>

#ifdef __SIZEOF_INT128__
__extension__ typedef __int128 Int128;
__extension__ typedef unsigned __int128 Unsigned128;
#else // the runtime of a 32-bit target
__extension__ typedef _BitInt(128) Int128;
__extension__ typedef unsigned _BitInt(128) Unsigned128;
#endif

// Taking a number apart through memory needs none of the operations that the runtime defines.
typedef union Halves {
    Unsigned128 whole;
    struct {
        uint64_t low, high;
    };
} Halves;

static inline uint64_t low_half(Unsigned128 value) {
    return (Halves){value}.low;
}

static inline uint64_t high_half(Unsigned128 value) {
    return (Halves){value}.high;
}

static inline Unsigned128 join_halves(uint64_t high, uint64_t low) {
    return (Halves){.low = low, .high = high}.whole;
}

static inline Unsigned128 magnitude_of(Int128 value) {
    return value < 0 ? -(Unsigned128)value : (Unsigned128)value;
}

// `value` is not zero.
static inline int leading_zeros(Unsigned128 value) {
    return high_half(value) ? __builtin_clzll(high_half(value))
                            : 64 + __builtin_clzll(low_half(value));
}
