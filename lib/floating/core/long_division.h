// Long multiplication, and one step of long division, as taught in school but with 64-bit words for
// digits. Whoever includes this has defined multiply_words and divide_words, which go between 64
// and 128 bits.
#pragma once

#include "lib/floating/core/halves.h"

// Returns the top half of the 256-bit product.
static inline Unsigned128 multiply_wide(Unsigned128 a, Unsigned128 b, Unsigned128 *bottom) {
    Unsigned128 lows = multiply_words(low_half(a), low_half(b));
    Unsigned128 first = multiply_words(high_half(a), low_half(b)) + high_half(lows);
    Unsigned128 second = multiply_words(low_half(a), high_half(b)) + low_half(first);
    *bottom = join_halves(low_half(second), low_half(lows));
    return multiply_words(high_half(a), high_half(b)) + high_half(first) + high_half(second);
}

// Brings `digit` down beside the remainder, and returns the next digit of the quotient. The
// divisor's top bit is set and the remainder is below the divisor. A guess made from the top
// digits alone is then at most two too high.
static inline uint64_t next_quotient_digit(Unsigned128 *remainder, uint64_t digit,
                                           Unsigned128 divisor) {
    uint64_t top = high_half(divisor), bottom = low_half(divisor);
    uint64_t guess = high_half(*remainder) < top ? divide_words(*remainder, top) : UINT64_MAX;
    Unsigned128 left = *remainder - multiply_words(guess, top);
    Unsigned128 owed = multiply_words(guess, bottom);
    while (!high_half(left) && owed > join_halves(low_half(left), digit)) {
        guess--;
        left += top;
        owed -= bottom;
    }
    *remainder = join_halves(low_half(left), digit) - owed;
    return guess;
}
