// What gcc calls for __builtin_isinfd32 and its kin. A program may have its own functions of these
// names, so they are weak.
#include "lib/runtime/x86/decimal/decimal.h"

#define IS_INFINITE(mode, width)                                                                   \
    __attribute__((weak)) int isinfd##width(_Decimal##width value) {                               \
        return unpack_##mode(value).kind == KIND_INFINITE;                                         \
    }

EACH_DECIMAL(IS_INFINITE)
