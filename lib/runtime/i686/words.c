// The two operations between 64 and 128 bits that a 64-bit processor has as instructions.
#include "lib/runtime/runtime.h"

// Long multiplication with digits of 32 bits. No sum can overflow.
Unsigned128 __mini_multiply_words(uint64_t a, uint64_t b) {
    uint32_t a_low = a, a_high = a >> 32, b_low = b, b_high = b >> 32;
    uint64_t lows = (uint64_t)a_low * b_low;
    uint64_t first = (uint64_t)a_high * b_low + (lows >> 32);
    uint64_t second = (uint64_t)a_low * b_high + (uint32_t)first;
    return join_halves((uint64_t)a_high * b_high + (first >> 32) + (second >> 32),
                       second << 32 | (uint32_t)lows);
}

// A bit at a time. The quotient fills the low word as the dividend leaves it.
uint64_t __mini_divide_words(Unsigned128 dividend, uint64_t divisor) {
    uint64_t remainder = high_half(dividend), low = low_half(dividend);
    for (int i = 0; i < 64; i++) {
        bool carries = remainder >> 63;
        remainder = remainder << 1 | low >> 63;
        low <<= 1;
        if (carries || remainder >= divisor) {
            remainder -= divisor;
            low++;
        }
    }
    return low;
}
