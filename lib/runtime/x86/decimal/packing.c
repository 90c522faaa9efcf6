// The one copy of packing and unpacking that the other files call, and the mode that it rounds in.
#include "lib/runtime/x86/decimal/decimal.h"

#include "lib/floating/core/decimal_packing.h"

static _Thread_local Rounding rounding;

Rounding __dfp_get_round(void) {
    return rounding;
}

void __dfp_set_round(Rounding mode) {
    rounding = mode;
}
