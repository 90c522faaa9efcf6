// Long integers without a sign, which hold a value exactly while it goes from one radix to the
// other. Whoever includes this has defined what long_division.h needs.
#pragma once

#include "lib/floating/core/halves.h"

#include <stdbool.h>

// Enough for the longest numeral that text.c reads, which is more than any format needs.
enum { MOST_WORDS = 640 };

typedef struct Natural {
    int count;                  // the last word is not 0
    uint64_t words[MOST_WORDS]; // the lowest first
} Natural;

static inline void set_natural(Natural *natural, Unsigned128 value) {
    for (natural->count = 0; value; value >>= 64)
        natural->words[natural->count++] = (uint64_t)value;
}

// Of one that has at most two words.
static inline Unsigned128 natural_value(const Natural *natural) {
    return join_halves(natural->count > 1 ? natural->words[1] : 0,
                       natural->count ? natural->words[0] : 0);
}

static inline void trim_natural(Natural *natural) {
    while (natural->count && !natural->words[natural->count - 1])
        natural->count--;
}

static inline int bit_length(const Natural *natural) {
    int count = natural->count;
    return count ? 64 * count - __builtin_clzll(natural->words[count - 1]) : 0;
}

static inline void multiply_and_add(Natural *natural, uint64_t factor, uint64_t carry) {
    for (int i = 0; i < natural->count; i++) {
        Unsigned128 product = multiply_words(natural->words[i], factor) + carry;
        natural->words[i] = (uint64_t)product;
        carry = (uint64_t)(product >> 64);
    }
    if (natural->count == MOST_WORDS)
        __builtin_trap();
    if (carry)
        natural->words[natural->count++] = carry;
}

// As much of base^power as fits a word, which is taken off `power`. `base` is at most 16.
static inline uint64_t take_factor(unsigned base, int *power) {
    uint64_t factor = 1;
    for (; *power > 0 && factor <= UINT64_MAX / 16; --*power)
        factor *= base;
    return factor;
}

// This and those below do nothing if `power` is negative.
static inline void multiply_by_power(Natural *natural, unsigned base, int power) {
    while (power > 0)
        multiply_and_add(natural, take_factor(base, &power), 0);
}

// Rounds down, and says whether that lost anything.
static inline bool divide_by_power(Natural *natural, unsigned base, int power) {
    bool is_inexact = false;
    while (power > 0 && natural->count) {
        uint64_t divisor = take_factor(base, &power), remainder = 0;
        for (int i = natural->count - 1; i >= 0; i--) {
            uint64_t word = natural->words[i];
            natural->words[i] = divide_words(join_halves(remainder, word), divisor);
            remainder = word - natural->words[i] * divisor;
        }
        trim_natural(natural);
        is_inexact |= remainder != 0;
    }
    return is_inexact;
}

// The same, but whole words are simply dropped.
static inline bool divide_by_power_of_two(Natural *natural, int power) {
    int dropped = power > 0 ? power / 64 : 0;
    bool is_inexact = false;
    for (int i = 0; i < natural->count; i++) {
        if (i < dropped)
            is_inexact |= natural->words[i] != 0;
        else
            natural->words[i - dropped] = natural->words[i];
    }
    natural->count = natural->count > dropped ? natural->count - dropped : 0;
    return divide_by_power(natural, 2, power % 64) || is_inexact;
}
