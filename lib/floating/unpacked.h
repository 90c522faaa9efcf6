// What the files of this folder share, and what constants of a wide _BitInt need of them.
#pragma once

#include "lib/floating/core/number.h"
#include "lib/floating/wide.h"

// What the core asks for.
static inline Unsigned128 multiply_words(uint64_t a, uint64_t b) {
    return (Unsigned128)a * b;
}

static inline uint64_t divide_words(Unsigned128 dividend, uint64_t divisor) {
    return (uint64_t)(dividend / divisor);
}

#include "lib/floating/core/decimal.h"

void floating_note_rounding(void); // for floating_was_rounded

// For a decimal format these convert, so the first may give a sticky bit and the second takes none.
Number floating_unpack(FloatingFormat format, Bits value);
Bits floating_pack(FloatingFormat format, Number number);

// integer * 10^power, where `integer` is not 0 and has at most MOST_QUICK_DIGITS digits, and
// `power` is within MOST_QUICK_POWER of 0. Then both it and the power of five fit a significand
// exactly.
enum { MOST_QUICK_DIGITS = 38, MOST_QUICK_POWER = 54 };
Number scale_by_power_of_ten(Unsigned128 integer, int power);

// decimal.c
int decimal_sign_bit(FloatingFormat format);
Bits decimal_nan(FloatingFormat format, bool is_quiet);
