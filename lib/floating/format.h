// The ways in which a floating value is stored.
#pragma once

typedef enum FloatingFormat {
    FLOATING_BINARY16,
    FLOATING_BINARY32,
    FLOATING_BINARY64,
    FLOATING_EXTENDED, // 80 bits, as on the x87
    FLOATING_BINARY128,
} FloatingFormat;
