// The compiler's copy of decimal arithmetic. floating.c turns to it for the decimal formats.
#include "lib/floating/unpacked.h"

static Rounding decimal_rounding(void) {
    floating_note_rounding();
    return ROUND_TO_NEAREST;
}

#include "lib/floating/core/decimal_conversions.h"
#include "lib/floating/core/decimal_operations.h"
#include "lib/floating/core/decimal_packing.h"

int decimal_sign_bit(FloatingFormat format) {
    return decimal_layout(format)->width - 1;
}

Bits decimal_nan(FloatingFormat format, bool is_quiet) {
    int mark = is_quiet ? MARK_NAN : MARK_NAN | MARK_SIGNALS;
    return bits_of(sign_and_mark(decimal_layout(format), false, mark));
}
