// Conversions between decimal values and a _BitInt that is too wide for registers. They are called
// as those of integer/bit_int.c are.
#include "lib/runtime/x86/decimal/decimal.h"

#include "lib/bit_int/decimal.h"

void __mini_bit_int_to_decimal(Unsigned128 *result, FloatingFormat format, uint32_t *source,
                               uint32_t shape) {
    uint32_t scratch[scratch_for(shape & SHAPE_WIDTH, 0)];
    *result = pack_decimal(format, decimal_of_digits(shaped(source, shape), scratch));
}

void __mini_bit_int_from_decimal(uint32_t *result, uint32_t shape, const Unsigned128 *source,
                                 FloatingFormat format) {
    uint32_t scratch[scratch_for(shape & SHAPE_WIDTH, 0)];
    digits_of_decimal(shaped(result, shape), unpack_decimal(format, *source), scratch);
}
