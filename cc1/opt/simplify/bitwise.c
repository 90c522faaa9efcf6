// Logic, shifts, and changes of width. C promotes every char and short to int and back, so much of
// the work here is to see that a mask or an extension changes no bit that matters.
#include "cc1/opt/simplify/simplifier.h"

// ---- AND, OR, XOR and NOT

static Value simplify_mask(Simplifier *simplifier, Instruction and, uint64_t mask) {
    Value left = and.few[0];
    if (!(possible_bits(simplifier, left) & ~mask))
        return left;
    Value trimmed = for_wanted_bits(simplifier, left, mask);
    if (trimmed != left)
        return make_binary(simplifier, IR_AND, trimmed, and.few[1]);
    Instruction inner = peek(simplifier, left);
    int64_t constant;
    if (inner.opcode == IR_SIGN_EXTEND && opcode_of(simplifier, inner.few[0]) != IR_TRUNCATE &&
        mask == ir_unsigned(type_of(simplifier, inner.few[0]), -1))
        return make_resize(simplifier, inner.few[0], and.type, false);
    if (inner.opcode == IR_ZERO_EXTEND && and.type == IR_I64) // 32 bits take less code
        return make_resize(simplifier,
                           make_immediate(simplifier, IR_AND,
                                          make_resize(simplifier, inner.few[0], IR_I32, false),
                                          mask),
                           IR_I64, false);
    if (inner.opcode == IR_OR && is_constant(simplifier, inner.few[1], &constant) &&
        !(mask & ~constant))
        return and.few[1];
    return 0;
}

static Value simplify_with_constant(Simplifier *simplifier, Instruction operation,
                                    int64_t constant) {
    Value left = operation.few[0], inner;
    int64_t earlier;
    if (match_immediate(simplifier, left, operation.opcode, &inner, &earlier))
        return make_binary(simplifier, operation.opcode, inner,
                           make_immediate(simplifier, operation.opcode, operation.few[1], earlier));
    if (operation.opcode == IR_AND)
        return simplify_mask(simplifier, operation, ir_unsigned(operation.type, constant));
    if (!constant)
        return left;
    if (operation.opcode == IR_OR)
        return possible_bits(simplifier, left) & ~constant ? 0 : operation.few[1];
    if (constant == -1)
        return make_unary(simplifier, IR_NOT, operation.type, left);
    return constant == 1 && opcode_of(simplifier, left) == IR_COMPARE &&
                   ir_is_integer(type_of(simplifier, peek(simplifier, left).few[0]))
               ? make_compare_immediate(simplifier, IF_EQUAL, left, 0)
               : 0;
}

// For an operand that also stands inside the other one.
static Value absorb(Simplifier *simplifier, Instruction operation, Value outer, Value other) {
    Instruction inner = peek(simplifier, outer);
    if (inner.opcode == IR_NOT && inner.few[0] == other)
        return make_constant(simplifier, operation.type, operation.opcode == IR_AND ? 0 : -1);
    if (inner.opcode < IR_AND || inner.opcode > IR_XOR ||
        (inner.few[0] != other && inner.few[1] != other))
        return 0;
    if (inner.opcode == operation.opcode)
        return inner.opcode == IR_XOR ? inner.few[inner.few[0] == other] : outer;
    return inner.opcode != IR_XOR && operation.opcode != IR_XOR ? other : 0;
}

Value simplify_bitwise(Simplifier *simplifier, Instruction operation) {
    Value left = operation.few[0], right = operation.few[1], better;
    int64_t constant;
    if (operation.operand_count == 1) // each undoes itself
        return opcode_of(simplifier, left) == operation.opcode ? peek(simplifier, left).few[0] : 0;
    if (is_constant(simplifier, right, &constant))
        return simplify_with_constant(simplifier, operation, constant);
    if (left == right)
        return operation.opcode == IR_XOR ? make_constant(simplifier, operation.type, 0) : left;
    if ((better = absorb(simplifier, operation, left, right)) ||
        (better = absorb(simplifier, operation, right, left)))
        return better;
    if (operation.opcode != IR_XOR && opcode_of(simplifier, left) == IR_COMPARE &&
        opcode_of(simplifier, right) == IR_COMPARE)
        return merge_comparisons(simplifier, operation);
    return operation.opcode == IR_AND ? 0 : combine_pieces(simplifier, operation);
}

// ---- Shifts

// `inner` was shifted by `earlier` in the same direction.
static Value join_shifts(Simplifier *simplifier, Instruction shift, Value inner, unsigned total) {
    unsigned width = width_of(shift.type);
    if (total >= width && shift.opcode == IR_SHIFT_RIGHT)
        total = width - 1;
    else if (total >= width && shift.opcode < IR_ROTATE_LEFT)
        return make_constant(simplifier, shift.type, 0);
    return make_immediate(simplifier, shift.opcode, inner, total % width);
}

static Value simplify_left_shift(Simplifier *simplifier, Instruction shift, unsigned count) {
    enum { LARGEST_SCALE_SHIFT = 20 };
    Value left = shift.few[0], inner;
    int64_t constant;
    if ((match_immediate(simplifier, left, IR_SHIFT_RIGHT, &inner, &constant) ||
         match_immediate(simplifier, left, IR_SHIFT_RIGHT_UNSIGNED, &inner, &constant)) &&
        constant == count && count < 32)
        return make_immediate(simplifier, IR_AND, inner, UINT64_MAX << count);
    if (shift.type == IR_I64 && count <= LARGEST_SCALE_SHIFT &&
        match_immediate(simplifier, left, IR_ADD, &inner, &constant) && fits_int32(constant) &&
        fits_int32(constant * (1 << count)))
        return make_immediate(simplifier, IR_ADD,
                              make_immediate(simplifier, IR_SHIFT_LEFT, inner, count),
                              constant * (1 << count));
    return 0;
}

// Shifting left and back again extends the low bits.
static Value simplify_right_shift(Simplifier *simplifier, Instruction shift, unsigned count) {
    Value left = shift.few[0], inner;
    unsigned kept = width_of(shift.type) - count;
    int64_t earlier;
    bool is_signed = shift.opcode == IR_SHIFT_RIGHT;
    if (is_signed && !(possible_bits(simplifier, left) >> (width_of(shift.type) - 1)))
        return make_binary(simplifier, IR_SHIFT_RIGHT_UNSIGNED, left, shift.few[1]);
    if (!is_signed && kept == 1 &&
        match_immediate(simplifier, left, IR_SHIFT_RIGHT, &inner, &earlier))
        return make_binary(simplifier, IR_SHIFT_RIGHT_UNSIGNED, inner, shift.few[1]);
    if (!is_signed && shift.type == IR_I64 && opcode_of(simplifier, left) == IR_ZERO_EXTEND &&
        count < 32) {
        inner = make_resize(simplifier, left, IR_I32, false);
        return make_resize(simplifier, make_binary(simplifier, shift.opcode, inner, shift.few[1]),
                           IR_I64, false);
    }
    if (!match_immediate(simplifier, left, IR_SHIFT_LEFT, &inner, &earlier) || earlier != count)
        return 0;
    if (is_signed ? sign_copies(simplifier, inner) >= count
                  : !(possible_bits(simplifier, inner) >> kept))
        return inner;
    if (!is_signed)
        return kept <= 32 ? make_immediate(simplifier, IR_AND, inner, UINT64_MAX >> (64 - kept))
                          : 0;
    if (kept < 8 || !is_power_of_two(kept))
        return 0;
    Value narrow = make_resize(simplifier, inner, ir_integer_of_size(kept / 8), true);
    return make_resize(simplifier, narrow, shift.type, true);
}

Value simplify_shift(Simplifier *simplifier, Instruction shift) {
    Value left = shift.few[0], inner;
    unsigned width = width_of(shift.type);
    int64_t count, earlier;
    if (shift.opcode == IR_SHIFT_RIGHT && sign_copies(simplifier, left) == width - 1)
        return left;
    if (!is_constant(simplifier, shift.few[1], &count)) {
        Value trimmed = for_wanted_bits(simplifier, shift.few[1], width - 1);
        return trimmed == shift.few[1] ? 0 : make_binary(simplifier, shift.opcode, left, trimmed);
    }
    if (count <= 0 || count >= width)
        return make_immediate(simplifier, shift.opcode, left, count & (width - 1));
    if (match_immediate(simplifier, left, shift.opcode, &inner, &earlier) &&
        (shift.opcode != IR_SHIFT_LEFT || has_one_use(simplifier, left)))
        return join_shifts(simplifier, shift, inner, count + (earlier & (width - 1)));
    if (shift.opcode >= IR_ROTATE_LEFT)
        return 0;
    bool is_left = shift.opcode == IR_SHIFT_LEFT;
    Value trimmed = for_wanted_bits(
        simplifier, left, is_left ? ir_unsigned(shift.type, -1) >> count : UINT64_MAX << count);
    if (trimmed != left)
        return make_binary(simplifier, shift.opcode, trimmed, shift.few[1]);
    return is_left ? simplify_left_shift(simplifier, shift, count)
                   : simplify_right_shift(simplifier, shift, count);
}

// ---- Conversions

static Value simplify_truncation(Simplifier *simplifier, IrType type, Value wide) {
    Instruction inner = peek(simplifier, wide);
    if (is_extension(inner.opcode) || inner.opcode == IR_TRUNCATE)
        return make_resize(simplifier, inner.few[0], type, inner.opcode == IR_SIGN_EXTEND);
    Value trimmed = for_wanted_bits(simplifier, wide, ir_unsigned(type, -1));
    return trimmed == wide ? 0 : make_resize(simplifier, trimmed, type, false);
}

static Value extend_truncation(Simplifier *simplifier, Instruction extension, Instruction narrow) {
    Value wide = narrow.few[0];
    uint64_t mask = ir_unsigned(narrow.type, -1);
    bool is_signed = extension.opcode == IR_SIGN_EXTEND;
    unsigned dropped = width_of(type_of(simplifier, wide)) - width_of(narrow.type);
    if (is_signed ? sign_copies(simplifier, wide) >= dropped
                  : possible_bits(simplifier, wide) <= mask)
        return make_resize(simplifier, wide, extension.type, is_signed);
    if (is_signed || narrow.type == IR_I32 || type_of(simplifier, wide) < IR_I32)
        return 0;
    Value masked = make_immediate(simplifier, IR_AND, wide, mask);
    return make_resize(simplifier, masked, extension.type, false);
}

// A zero extension is often free. But the sign extension of a counter, or of a sum that cannot
// wrap, is kept for widen_counters to remove altogether.
static Value simplify_sign_extension(Simplifier *simplifier, IrType type, Value narrow) {
    Instruction inner = peek(simplifier, narrow);
    Value rest;
    int64_t addend;
    if (inner.flags & IR_NO_WRAP && match_immediate(simplifier, narrow, IR_ADD, &rest, &addend) &&
        (has_one_use(simplifier, narrow) || opcode_of(simplifier, rest) == IR_PHI))
        return make_immediate(simplifier, IR_ADD, make_resize(simplifier, rest, type, true),
                              addend);
    bool may_count = inner.flags & IR_NO_WRAP || inner.opcode == IR_PHI;
    if (possible_bits(simplifier, narrow) >> (width_of(inner.type) - 1 - may_count))
        return 0;
    return make_resize(simplifier, narrow, type, false);
}

Value simplify_conversion(Simplifier *simplifier, Instruction conversion) {
    Value operand = conversion.few[0], better;
    Instruction inner = peek(simplifier, operand);
    switch (conversion.opcode) {
    case IR_TRUNCATE: return simplify_truncation(simplifier, conversion.type, operand);
    case IR_REINTERPRET: return inner.opcode == IR_REINTERPRET ? inner.few[0] : 0;
    case IR_FLOAT_TO_INTEGER: // a double holds every int
        return inner.opcode == IR_INTEGER_TO_FLOAT && inner.type != IR_F32 &&
                       type_of(simplifier, inner.few[0]) == IR_I32
                   ? make_resize(simplifier, inner.few[0], conversion.type, true)
                   : 0;
    default: break;
    }
    if (inner.opcode == conversion.opcode || inner.opcode == IR_ZERO_EXTEND)
        return make_unary(simplifier, inner.opcode, conversion.type, inner.few[0]);
    if (inner.opcode == IR_TRUNCATE && (better = extend_truncation(simplifier, conversion, inner)))
        return better;
    return conversion.opcode == IR_SIGN_EXTEND
               ? simplify_sign_extension(simplifier, conversion.type, operand)
               : 0;
}
