// The ways in which a floating value is stored, and in which two can compare.
#pragma once

#include <stdbool.h>

typedef enum FloatingFormat {
    FLOATING_BINARY16,
    FLOATING_BINARY32,
    FLOATING_BINARY64,
    FLOATING_EXTENDED, // 80 bits, as on the x87
    FLOATING_BINARY128,
    FLOATING_DECIMAL32,
    FLOATING_DECIMAL64,
    FLOATING_DECIMAL128,
} FloatingFormat;

static inline bool is_decimal_format(FloatingFormat format) {
    return format >= FLOATING_DECIMAL32;
}

typedef enum FloatingOrder {
    FLOATING_LESS,
    FLOATING_EQUAL,
    FLOATING_GREATER,
    FLOATING_UNORDERED, // one is a NaN
} FloatingOrder;
