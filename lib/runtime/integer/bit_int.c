// A _BitInt that is too wide for registers. lib/bit_int has the arithmetic, and explains shapes.
#include "lib/runtime/integer/bit_int.h"

void __mini_bit_int_compute(DigitOperation operation, uint32_t shape, uint32_t *result,
                            uint32_t *left, uint32_t *right) {
    uint32_t scratch[scratch_for(shape & SHAPE_WIDTH, shape & SHAPE_WIDTH)];
    if ((operation == DIGITS_DIVIDE || operation == DIGITS_REMAINDER) &&
        is_division_by_zero(shaped(right, shape)))
        operation = DIGITS_AND;
    compute_digits(operation, shaped(result, shape), shaped(left, shape), shaped(right, shape),
                   scratch);
}

int __mini_bit_int_overflow(DigitOperation operation, uint32_t *result, uint32_t shape,
                            uint32_t *left, uint32_t left_shape, uint32_t *right,
                            uint32_t right_shape) {
    uint32_t scratch[scratch_for(left_shape & SHAPE_WIDTH, right_shape & SHAPE_WIDTH)];
    return digits_overflow(operation, shaped(result, shape), shaped(left, left_shape),
                           shaped(right, right_shape), scratch);
}

int __mini_bit_int_compare(uint32_t shape, uint32_t *left, uint32_t *right) {
    return compare_digits(shaped(left, shape), shaped(right, shape));
}

void __mini_bit_int_shift(uint32_t *result, uint32_t shape, uint32_t *source, uint32_t source_shape,
                          int places) {
    shift_digits(shaped(result, shape), shaped(source, source_shape), places);
}

// A floating value lies at the start of 16 bytes.
void __mini_bit_int_to_floating(Unsigned128 *result, FloatingFormat format, uint32_t *source,
                                uint32_t shape) {
    *result = pack_number(format, from_digits(shaped(source, shape)));
}

void __mini_bit_int_from_floating(uint32_t *result, uint32_t shape, const Unsigned128 *source,
                                  FloatingFormat format) {
    to_digits(shaped(result, shape), unpack_number(format, *source));
}
