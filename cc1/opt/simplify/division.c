// Division and remainder, above all by constants, whose reciprocals take their place.
#include "cc1/opt/analysis/reciprocal.h"
#include "cc1/opt/simplify/simplifier.h"

// The dividend is an I64 that is at most `greatest`.
static Value divide_wide(Simplifier *simplifier, Value dividend, uint64_t greatest,
                         uint64_t divisor) {
    Reciprocal reciprocal = find_reciprocal(divisor, greatest, 1);
    if (reciprocal.shift < 64 && reciprocal.multiplier * greatest <= UINT64_MAX) {
        Value product = make_immediate(simplifier, IR_MULTIPLY, dividend, reciprocal.multiplier);
        return make_immediate(simplifier, IR_SHIFT_RIGHT_UNSIGNED, product, reciprocal.shift);
    }
    reciprocal = find_reciprocal(divisor, greatest, 64);
    unsigned shift = reciprocal.shift - 64, twos = __builtin_ctzll(divisor);
    if (reciprocal.multiplier > UINT64_MAX && twos)
        return divide_wide(simplifier,
                           make_immediate(simplifier, IR_SHIFT_RIGHT_UNSIGNED, dividend, twos),
                           greatest >> twos, divisor >> twos);
    Value high =
        make_immediate(simplifier, IR_MULTIPLY_HIGH_UNSIGNED, dividend, reciprocal.multiplier);
    if (reciprocal.multiplier > UINT64_MAX) {
        // The multiplier's 65th bit adds the dividend. Halving first keeps the sum in range.
        Value gap = make_binary(simplifier, IR_SUBTRACT, dividend, high);
        gap = make_immediate(simplifier, IR_SHIFT_RIGHT_UNSIGNED, gap, 1);
        high = make_binary(simplifier, IR_ADD, high, gap);
        shift--;
    }
    return make_immediate(simplifier, IR_SHIFT_RIGHT_UNSIGNED, high, shift);
}

static Value divide_unsigned(Simplifier *simplifier, Value dividend, uint64_t divisor) {
    IrType type = type_of(simplifier, dividend);
    Value quotient;
    if (ir_wrap(type, divisor) < 0)
        quotient = make_compare_immediate(simplifier, IF_ABOVE_EQUAL, dividend, divisor);
    else
        quotient = divide_wide(simplifier, make_resize(simplifier, dividend, IR_I64, false),
                               possible_bits(simplifier, dividend), divisor);
    return make_resize(simplifier, quotient, type, false);
}

// Shifts round down, and C rounds towards zero: a negative dividend needs a correction.
static Value divide_signed(Simplifier *simplifier, Value dividend, uint64_t divisor) {
    IrType type = type_of(simplifier, dividend);
    unsigned width = width_of(type);
    Value sign = make_immediate(simplifier, IR_SHIFT_RIGHT, dividend, width - 1), quotient;
    if (is_power_of_two(divisor)) {
        unsigned shift = __builtin_ctzll(divisor);
        Value bias = make_immediate(simplifier, IR_SHIFT_RIGHT_UNSIGNED, sign, width - shift);
        return make_immediate(simplifier, IR_SHIFT_RIGHT,
                              make_binary(simplifier, IR_ADD, dividend, bias), shift);
    }
    Reciprocal reciprocal = find_reciprocal(divisor, (uint64_t)1 << (width - 1), width);
    if (type == IR_I32) {
        quotient = make_resize(simplifier, dividend, IR_I64, true);
        quotient = make_immediate(simplifier, IR_MULTIPLY, quotient, reciprocal.multiplier);
    } else {
        quotient = make_immediate(simplifier, IR_MULTIPLY_HIGH, dividend, reciprocal.multiplier);
        if (reciprocal.multiplier > INT64_MAX) // it was taken as negative
            quotient = make_binary(simplifier, IR_ADD, quotient, dividend);
        reciprocal.shift -= 64;
    }
    quotient = make_immediate(simplifier, IR_SHIFT_RIGHT, quotient, reciprocal.shift);
    return make_binary(simplifier, IR_SUBTRACT, make_resize(simplifier, quotient, type, true),
                       sign);
}

static uint64_t inverse_of(uint64_t odd) {
    uint64_t inverse = odd;
    while (inverse * odd != 1) // Newton's method doubles the correct bits
        inverse *= 2 - inverse * odd;
    return inverse;
}

// With no remainder, dividing by an odd number is multiplying by its inverse modulo 2^64.
static Value divide_exactly(Simplifier *simplifier, Value dividend, uint64_t divisor) {
    unsigned twos = __builtin_ctzll(divisor);
    if (twos)
        dividend = make_flagged(simplifier, IR_SHIFT_RIGHT, dividend,
                                make_constant(simplifier, IR_I32, twos), IR_EXACT);
    return make_immediate(simplifier, IR_MULTIPLY, dividend, inverse_of(divisor >> twos));
}

// A value that is zero just if the remainder is. Dividing exactly, with a rotation for the shift,
// sends no two numbers to the same place. The multiples go to the possible quotients, and so all
// other numbers go elsewhere.
//
// In 8 bits the inverse of 3 is 171. Multiplying by it sends 0, 3, 6 ... 255 to 0, 1, 2 ... 85, so
// `x % 3 != 0` is `x * 171 > 85`. Signed quotients lie on both sides of 0, and are first moved up.
static Value lacks_factor(Simplifier *simplifier, Instruction remainder, uint64_t divisor) {
    Value dividend = left_of(&remainder);
    if (is_power_of_two(divisor))
        return make_immediate(simplifier, IR_AND, dividend, divisor - 1);
    unsigned twos = __builtin_ctzll(divisor);
    bool is_signed = remainder.opcode == IR_REMAINDER;
    uint64_t greatest = (ir_unsigned(remainder.type, -1) >> is_signed) / divisor;
    uint64_t negatives = is_signed ? greatest : 0;
    Value scaled = make_immediate(simplifier, IR_MULTIPLY, dividend, inverse_of(divisor >> twos));
    scaled = make_immediate(simplifier, IR_ADD, scaled, negatives << twos);
    scaled = make_immediate(simplifier, IR_ROTATE_LEFT, scaled, width_of(remainder.type) - twos);
    return make_compare_immediate(simplifier, IF_ABOVE, scaled, negatives + greatest);
}

// Gives a test for zero that comes next its own cheaper operand. The remainder itself stays right.
static void test_for_factor(Simplifier *simplifier, Instruction remainder, int64_t divisor) {
    IrFunction *function = simplifier->function;
    Value value = simplifier->builder.before, user = ir_at(function, value)->next;
    Instruction current = peek(simplifier, value), test = peek(simplifier, user);
    if (divisor < 2 || current.opcode != remainder.opcode ||
        left_of(&current) != left_of(&remainder) || right_of(&current) != right_of(&remainder) ||
        !has_one_use(simplifier, value) || operand_of(&test) != value ||
        !(test.opcode == IR_BRANCH || (test.opcode == IR_COMPARE && is_equality(test.condition) &&
                                       is_number(simplifier, right_of(&test), 0))))
        return;
    Value cheaper = make_resize(simplifier, lacks_factor(simplifier, remainder, divisor),
                                remainder.type, false);
    ir_operands(ir_at(function, user))[0] = cheaper;
    simplifier->has_changed = true;
}

static bool keeps_division(const Simplifier *simplifier) {
    return !target_costs->divides_slowly || optimizing_for_size(simplifier->function);
}

static Value quotient_by_constant(Simplifier *simplifier, Instruction division, int64_t divisor) {
    Value dividend = left_of(&division);
    uint64_t magnitude = ir_unsigned(division.type, divisor);
    if (division.opcode == IR_DIVIDE_UNSIGNED) {
        if (is_power_of_two(magnitude))
            return make_immediate(simplifier, IR_SHIFT_RIGHT_UNSIGNED, dividend,
                                  __builtin_ctzll(magnitude));
        return keeps_division(simplifier) ? 0 : divide_unsigned(simplifier, dividend, magnitude);
    }
    if (divisor < 0 && ir_wrap(division.type, -magnitude) == divisor)
        return 0;
    if (divisor < 0)
        return make_unary(simplifier, IR_NEGATE, division.type,
                          make_immediate(simplifier, IR_DIVIDE, dividend, -magnitude));
    if (division.flags & IR_EXACT || divisor == 1)
        return divide_exactly(simplifier, dividend, magnitude);
    return keeps_division(simplifier) ? 0 : divide_signed(simplifier, dividend, magnitude);
}

static bool comes_soon(const Simplifier *simplifier, const Instruction *division) {
    enum { MOST_STEPS = 24 };
    const IrFunction *function = simplifier->function;
    Value value = simplifier->builder.before;
    for (int step = 0; value && step < MOST_STEPS; step++, value = ir_at(function, value)->next)
        if (ir_opcode(function, value) == division->opcode &&
            ir_operand(function, value, 0) == left_of(division) &&
            ir_operand(function, value, 1) == right_of(division))
            return true;
    return false;
}

// A remainder follows from a quotient that is cheap, or that is wanted anyway.
static Value simplify_remainder(Simplifier *simplifier, Instruction remainder) {
    Value dividend = left_of(&remainder), divisor = right_of(&remainder);
    Instruction division = remainder;
    division.opcode = remainder.opcode == IR_REMAINDER ? IR_DIVIDE : IR_DIVIDE_UNSIGNED;
    Value quotient = find_equivalent(simplifier, &division);
    int64_t constant;
    if (is_constant(simplifier, divisor, &constant) && constant) {
        uint64_t magnitude = ir_unsigned(remainder.type, constant);
        if (division.opcode == IR_DIVIDE_UNSIGNED && is_power_of_two(magnitude))
            return make_immediate(simplifier, IR_AND, dividend, magnitude - 1);
        if (!quotient)
            test_for_factor(simplifier, remainder, constant);
        if (!keeps_division(simplifier))
            quotient = make(simplifier, division);
    }
    if (!quotient && comes_soon(simplifier, &division))
        quotient = make(simplifier, division);
    if (!quotient)
        return 0;
    return make_binary(simplifier, IR_SUBTRACT, dividend,
                       make_binary(simplifier, IR_MULTIPLY, quotient, divisor));
}

Value simplify_division(Simplifier *simplifier, Instruction division) {
    Value dividend = left_of(&division), divisor = right_of(&division);
    bool is_remainder = division.opcode == IR_REMAINDER || division.opcode == IR_REMAINDER_UNSIGNED;
    bool is_signed = division.opcode == IR_DIVIDE || division.opcode == IR_REMAINDER;
    int64_t constant;
    if (is_signed && !(division.flags & IR_EXACT) && is_never_negative(simplifier, divisor) &&
        is_never_negative(simplifier, dividend))
        return make_binary(simplifier, is_remainder ? IR_REMAINDER_UNSIGNED : IR_DIVIDE_UNSIGNED,
                           dividend, divisor);
    Instruction power = peek(simplifier, divisor);
    if (!is_signed && power.opcode == IR_SHIFT_LEFT &&
        is_number(simplifier, shifted_value_of(&power), 1))
        return is_remainder ? make_binary(simplifier, IR_AND, dividend,
                                          make_immediate(simplifier, IR_ADD, divisor, -1))
                            : make_binary(simplifier, IR_SHIFT_RIGHT_UNSIGNED, dividend,
                                          shift_count_of(&power));
    if (is_remainder)
        return simplify_remainder(simplifier, division);
    return is_constant(simplifier, divisor, &constant) && constant
               ? quotient_by_constant(simplifier, division, constant)
               : 0;
}
