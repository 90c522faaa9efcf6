// What the files of the runtime library share. The library supplies, under libgcc's names, the
// operations that compilers turn into calls. It ends up inside users' programs, so each of its
// own global names starts with __mini_, and its arithmetic needs nothing from the C library.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef __int128 Int128;
typedef unsigned __int128 Unsigned128;

// Taking a number apart through memory needs none of the operations that this library defines.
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

// Instructions that C cannot spell: see machine.S.
Unsigned128 __mini_multiply_words(uint64_t a, uint64_t b);
uint64_t __mini_divide_words(Unsigned128 dividend, uint64_t divisor); // the quotient must fit
uint32_t __mini_read_mxcsr(void);
bool __mini_compare_exchange_16(volatile void *object, Unsigned128 *expected, Unsigned128 desired);
