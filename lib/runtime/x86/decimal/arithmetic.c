// The four operations and the comparisons. As in float/quad_compare.c, the caller tests a
// comparison's result against zero, and a NaN must make that test false.
#include "lib/runtime/x86/decimal/decimal.h"

#include "lib/floating/core/decimal_operations.h"

static long compare(Decimal a, Decimal b, long if_unordered) {
    FloatingOrder order = compare_decimals(a, b);
    return order == FLOATING_UNORDERED ? if_unordered : (long)order - FLOATING_EQUAL;
}

#define OPERATION(name, mode, width, operation)                                                    \
    _Decimal##width __bid_##name##mode##3(_Decimal##width a, _Decimal##width b) {                  \
        return pack_##mode(operation(unpack_##mode(a), unpack_##mode(b)));                         \
    }

#define COMPARISON(name, mode, width, if_unordered)                                                \
    long __bid_##name##mode##2(_Decimal##width a, _Decimal##width b) {                             \
        return compare(unpack_##mode(a), unpack_##mode(b), if_unordered);                          \
    }

#define ARITHMETIC(mode, width)                                                                    \
    OPERATION(add, mode, width, add_decimals)                                                      \
    OPERATION(sub, mode, width, subtract_decimals)                                                 \
    OPERATION(mul, mode, width, multiply_decimals)                                                 \
    OPERATION(div, mode, width, divide_decimals)                                                   \
    COMPARISON(eq, mode, width, 1)                                                                 \
    COMPARISON(ne, mode, width, 1)                                                                 \
    COMPARISON(lt, mode, width, 1)                                                                 \
    COMPARISON(le, mode, width, 1)                                                                 \
    COMPARISON(gt, mode, width, -1)                                                                \
    COMPARISON(ge, mode, width, -1)                                                                \
    long __bid_unord##mode##2(_Decimal##width a, _Decimal##width b) {                              \
        return unpack_##mode(a).kind == KIND_NAN || unpack_##mode(b).kind == KIND_NAN;             \
    }

EACH_DECIMAL(ARITHMETIC)
