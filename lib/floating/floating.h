// Floating arithmetic for constants, done with integers so that the host does not matter. Every
// result is rounded to nearest, with ties to even. core/number.h and core/decimal.h explain how.
#pragma once

#include "lib/base/buffer.h"
#include "lib/floating/bits.h"
#include "lib/floating/format.h"

// In the order of __builtin_fpclassify's arguments.
typedef enum FloatingClass {
    FLOATING_NAN,
    FLOATING_INFINITE,
    FLOATING_NORMAL,
    FLOATING_SUBNORMAL,
    FLOATING_ZERO,
} FloatingClass;

enum { FLOATING_CLASS_COUNT = 5 };

FloatingClass floating_classify(FloatingFormat format, Bits value);
bool floating_is_finite(FloatingFormat format, Bits value);
FloatingOrder floating_compare(FloatingFormat format, Bits left, Bits right);

// These touch only the sign, so a signalling NaN stays one.
bool floating_sign(FloatingFormat format, Bits value);
Bits floating_with_sign(FloatingFormat format, Bits value, bool is_negative);
Bits floating_negate(FloatingFormat format, Bits value);

Bits floating_infinity(FloatingFormat format);
Bits floating_nan(FloatingFormat format, Bits payload, bool is_quiet); // as in gcc, 0 if decimal

// A NaN among the operands comes out quiet. A new one, as of 0 / 0, is positive, as in gcc.
Bits floating_add(FloatingFormat format, Bits left, Bits right);
Bits floating_subtract(FloatingFormat format, Bits left, Bits right);
Bits floating_multiply(FloatingFormat format, Bits left, Bits right);
Bits floating_divide(FloatingFormat format, Bits left, Bits right);
Bits floating_square_root(FloatingFormat format, Bits value); // of a binary format

Bits floating_convert(FloatingFormat to, FloatingFormat from, Bits value);
Bits floating_from_integer(FloatingFormat format, Bits integer, bool is_unsigned);

// Whether another mode of rounding could have changed a result since floating_begin.
void floating_begin(void);
bool floating_was_rounded(void);

// Rounds toward zero, and says whether the result fits. As in gcc, a value out of range becomes the
// nearest one in range, and a NaN becomes 0.
bool floating_to_integer(FloatingFormat format, Bits value, unsigned width, bool is_unsigned,
                         Bits *result);

// The number that `text` starts with: a sign or none, then a decimal or hexadecimal number of any
// length, "inf" or "nan". The second also gives its length, which is 0 if there is none. A decimal
// format takes no hexadecimal number, and keeps the zeros that end one.
Bits floating_parse(FloatingFormat format, const char *text);
Bits floating_parse_start(FloatingFormat format, const char *text, size_t *length);

// As printf's %g does with this precision, which is from 1 to 40.
void put_floating(Buffer *buffer, FloatingFormat format, Bits value, int precision);
