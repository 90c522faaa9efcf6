// Decimal floating point for a running program: lib/floating/core does the arithmetic. In libgcc's
// names sd, dd and td are _Decimal32, _Decimal64 and _Decimal128, and bid is their encoding.
#pragma once

#define ten_to_the __mini_ten_to_the
#define count_digits __mini_count_digits
#define unpack_decimal __mini_unpack_decimal
#define pack_decimal __mini_pack_decimal
#define decimal_of_natural __mini_decimal_of_natural
#define add_decimals __mini_add_decimals
#define subtract_decimals __mini_subtract_decimals
#define multiply_decimals __mini_multiply_decimals
#define divide_decimals __mini_divide_decimals
#define compare_decimals __mini_compare_decimals
#define decimal_of_number __mini_decimal_of_number
#define number_of_decimal __mini_number_of_decimal
#define take_whole_part __mini_take_whole_part
#define truncate_decimal __mini_truncate_decimal

#include "lib/runtime/float/number.h"

#include "lib/floating/core/decimal.h"

// Each thread has a decimal rounding mode, which fesetround does not change.
Rounding __dfp_get_round(void);
#define decimal_rounding __dfp_get_round

#define EACH_DECIMAL(DEFINE) DEFINE(sd, 32) DEFINE(dd, 64) DEFINE(td, 128)

#define PACKING(mode, width)                                                                       \
    typedef union {                                                                                \
        Unsigned128 bits;                                                                          \
        _Decimal##width value;                                                                     \
    } Bits##width;                                                                                 \
    static inline Decimal unpack_##mode(_Decimal##width value) {                                   \
        return unpack_decimal(FLOATING_DECIMAL##width, (Bits##width){.value = value}.bits);        \
    }                                                                                              \
    static inline _Decimal##width pack_##mode(Decimal decimal) {                                   \
        return (Bits##width){pack_decimal(FLOATING_DECIMAL##width, decimal)}.value;                \
    }

EACH_DECIMAL(PACKING)
