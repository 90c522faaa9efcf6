// What reading and writing text need of floating.c.
#pragma once

#include "lib/floating/core/number.h"
#include "lib/floating/wide.h"

Number floating_unpack(FloatingFormat format, Bits value);
Bits floating_pack(FloatingFormat format, Number number);

// integer * 10^power, where `integer` is not 0 and has at most MOST_QUICK_DIGITS digits, and
// `power` is within MOST_QUICK_POWER of 0. Then both it and the power of five fit a significand
// exactly.
enum { MOST_QUICK_DIGITS = 38, MOST_QUICK_POWER = 54 };
Number scale_by_power_of_ten(Unsigned128 integer, int power);
