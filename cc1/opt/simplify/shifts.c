// Shifts and rotations. Two in a row become one, or a mask, or an extension.
#include "cc1/opt/simplify/simplifier.h"

static bool is_rotation(Opcode opcode) {
    return opcode == IR_ROTATE_LEFT || opcode == IR_ROTATE_RIGHT;
}

// `inner` is shifted twice in the same direction, by `total` in all.
static Value join_shifts(Simplifier *simplifier, Instruction shift, Value inner, unsigned total) {
    unsigned width = width_of(shift.type);
    if (total >= width && shift.opcode == IR_SHIFT_RIGHT)
        total = width - 1;
    else if (total >= width && !is_rotation(shift.opcode))
        return make_constant(simplifier, shift.type, 0);
    return make_immediate(simplifier, shift.opcode, inner, total % width);
}

static Value simplify_left_shift(Simplifier *simplifier, Instruction shift, unsigned count) {
    enum { LARGEST_SCALE_SHIFT = 20 };
    Value left = shifted_value_of(&shift), inner;
    int64_t constant;
    if (peek(simplifier, left).flags & IR_EXACT &&
        match_immediate(simplifier, left, IR_SHIFT_RIGHT, &inner, &constant) && constant <= count)
        return make_immediate(simplifier, IR_SHIFT_LEFT, inner, count - constant);
    if ((match_immediate(simplifier, left, IR_SHIFT_RIGHT, &inner, &constant) ||
         match_immediate(simplifier, left, IR_SHIFT_RIGHT_UNSIGNED, &inner, &constant)) &&
        constant == count && fits_immediate((int64_t)(UINT64_MAX << count)))
        return make_immediate(simplifier, IR_AND, inner, UINT64_MAX << count);
    if (shift.type == simplifier->function->pointer_type && count <= LARGEST_SCALE_SHIFT &&
        match_immediate(simplifier, left, IR_ADD, &inner, &constant) && fits_offset(constant) &&
        fits_offset(constant * (1 << count)))
        return make_immediate(simplifier, IR_ADD,
                              make_immediate(simplifier, IR_SHIFT_LEFT, inner, count),
                              constant * (1 << count));
    return 0;
}

// Shifting left and back again extends the low bits.
static Value simplify_right_shift(Simplifier *simplifier, Instruction shift, unsigned count) {
    Value left = shifted_value_of(&shift), inner;
    unsigned kept = width_of(shift.type) - count;
    int64_t earlier;
    bool is_signed = shift.opcode == IR_SHIFT_RIGHT;
    if (is_signed && !(possible_bits(simplifier, left) >> (width_of(shift.type) - 1)))
        return make_binary(simplifier, IR_SHIFT_RIGHT_UNSIGNED, left, shift_count_of(&shift));
    if (!is_signed && kept == 1 &&
        match_immediate(simplifier, left, IR_SHIFT_RIGHT, &inner, &earlier))
        return make_binary(simplifier, IR_SHIFT_RIGHT_UNSIGNED, inner, shift_count_of(&shift));
    if (!is_signed && shift.type == IR_I64 && opcode_of(simplifier, left) == IR_ZERO_EXTEND &&
        count < 32) {
        inner = make_resize(simplifier, left, IR_I32, false);
        return make_resize(simplifier,
                           make_binary(simplifier, shift.opcode, inner, shift_count_of(&shift)),
                           IR_I64, false);
    }
    if (!match_immediate(simplifier, left, IR_SHIFT_LEFT, &inner, &earlier) || earlier != count)
        return 0;
    if (is_signed ? sign_copies(simplifier, inner) >= count
                  : !(possible_bits(simplifier, inner) >> kept))
        return inner;
    if (!is_signed)
        return kept < target_costs->immediate_bits || (kept == 32 && target_costs->extends_for_free)
                   ? make_immediate(simplifier, IR_AND, inner, UINT64_MAX >> (64 - kept))
                   : 0;
    if (kept < 8 || !is_power_of_two(kept))
        return 0;
    Value narrow = make_resize(simplifier, inner, ir_integer_of_size(kept / 8), true);
    return make_resize(simplifier, narrow, shift.type, true);
}

Value simplify_shift(Simplifier *simplifier, Instruction shift) {
    Value left = shifted_value_of(&shift), inner;
    unsigned width = width_of(shift.type);
    int64_t count, earlier;
    if (shift.opcode == IR_SHIFT_RIGHT && sign_copies(simplifier, left) == width - 1)
        return left;
    if (!is_constant(simplifier, shift_count_of(&shift), &count)) {
        Value trimmed = for_wanted_bits(simplifier, shift_count_of(&shift), width - 1);
        return trimmed == shift_count_of(&shift)
                   ? 0
                   : make_binary(simplifier, shift.opcode, left, trimmed);
    }
    if (count <= 0 || count >= width)
        return make_immediate(simplifier, shift.opcode, left, count & (width - 1));
    if (match_immediate(simplifier, left, shift.opcode, &inner, &earlier) &&
        (shift.opcode != IR_SHIFT_LEFT || has_one_use(simplifier, left)))
        return join_shifts(simplifier, shift, inner, count + (earlier & (width - 1)));
    if (is_rotation(shift.opcode))
        return 0;
    bool is_left = shift.opcode == IR_SHIFT_LEFT;
    Value trimmed = for_wanted_bits(
        simplifier, left, is_left ? ir_unsigned(shift.type, -1) >> count : UINT64_MAX << count);
    if (trimmed != left)
        return make_binary(simplifier, shift.opcode, trimmed, shift_count_of(&shift));
    return is_left ? simplify_left_shift(simplifier, shift, count)
                   : simplify_right_shift(simplifier, shift, count);
}
