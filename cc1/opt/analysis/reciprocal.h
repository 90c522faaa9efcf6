// Division by a constant becomes multiplication by its reciprocal, after Granlund and Montgomery.
//
// For some shift p, take m = 2^p / d, rounded up. Then n * m / 2^p exceeds n / d by n * e / (d *
// 2^p), where e = m * d - 2^p. Both round down to the same integer as long as n * e < 2^p.
#pragma once

#include <stdint.h>

typedef struct Reciprocal {
    unsigned __int128 multiplier;
    unsigned shift;
} Reciprocal;

// The one with the smallest shift, from `least_shift` up, that serves for dividends up to
// `greatest`. The divisor is below 2^63, and is not a power of two.
static inline Reciprocal find_reciprocal(uint64_t divisor, uint64_t greatest,
                                         unsigned least_shift) {
    for (unsigned shift = least_shift;; shift++) {
        unsigned __int128 power = (unsigned __int128)1 << shift, multiplier = power / divisor + 1;
        if ((multiplier * divisor - power) * greatest < power)
            return (Reciprocal){multiplier, shift};
    }
}
