// What a running program adds to the arithmetic of lib/bit_int: traps, exceptions and a stack.
#pragma once

#include "lib/runtime/float/number.h"

#include "lib/bit_int/digits.h"

// It traps if the processor does so for any other integer.
static inline bool is_division_by_zero(Digits divisor) {
    if (compare_digits(divisor, no_digits))
        return false;
    volatile uint32_t zero = 0, one = 1;
    one /= zero; // NOLINT(clang-analyzer-core.DivideZero)
    return true;
}

static inline Number from_digits(Digits integer) {
    uint32_t scratch[scratch_for(integer.width, 0)];
    return number_of_digits(integer, scratch);
}

static inline void to_digits(Digits result, Number number) {
    uint32_t scratch[scratch_for(result.width, 0)];
    if (!digits_of_number(result, number, scratch))
        raise_exceptions(EXCEPTION_INVALID);
}
