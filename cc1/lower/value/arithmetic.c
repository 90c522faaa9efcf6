// C's operators, applied to values that are already lowered.
//
// An integer, pointer or floating value that fits a register needs one instruction. The other types
// have files of their own, apart from _Float128 and the decimal ones, whose operations are calls.
#include "cc1/lower/value/frame.h"
#include "cc1/lower/value/passing.h"
#include "cc1/lower/value/undefined.h"

static const struct {
    Opcode if_signed, if_unsigned;
    bool may_overflow;
} opcodes[] = {
    [EXPR_ADD] = {IR_ADD, IR_ADD, true},
    [EXPR_SUBTRACT] = {IR_SUBTRACT, IR_SUBTRACT, true},
    [EXPR_MULTIPLY] = {IR_MULTIPLY, IR_MULTIPLY, true},
    [EXPR_DIVIDE] = {IR_DIVIDE, IR_DIVIDE_UNSIGNED, false},
    [EXPR_REMAINDER] = {IR_REMAINDER, IR_REMAINDER_UNSIGNED, false},
    [EXPR_AND] = {IR_AND, IR_AND, false},
    [EXPR_OR] = {IR_OR, IR_OR, false},
    [EXPR_XOR] = {IR_XOR, IR_XOR, false},
    [EXPR_SHIFT_LEFT] = {IR_SHIFT_LEFT, IR_SHIFT_LEFT, false},
    [EXPR_SHIFT_RIGHT] = {IR_SHIFT_RIGHT, IR_SHIFT_RIGHT_UNSIGNED, false},
};

static const struct {
    Condition if_signed, if_unsigned;
} conditions[] = {
    [EXPR_EQUAL] = {IF_EQUAL, IF_EQUAL},
    [EXPR_NOT_EQUAL] = {IF_NOT_EQUAL, IF_NOT_EQUAL},
    [EXPR_LESS] = {IF_LESS, IF_BELOW},
    [EXPR_GREATER] = {IF_GREATER, IF_ABOVE},
    [EXPR_LESS_EQUAL] = {IF_LESS_EQUAL, IF_BELOW_EQUAL},
    [EXPR_GREATER_EQUAL] = {IF_GREATER_EQUAL, IF_ABOVE_EQUAL},
};

Opcode opcode_for(ExprKind operation, const Type *type) {
    return type->is_unsigned ? opcodes[operation].if_unsigned : opcodes[operation].if_signed;
}

Condition condition_for(ExprKind comparison, const Type *type) {
    return type->is_unsigned ? conditions[comparison].if_unsigned
                             : conditions[comparison].if_signed;
}

// ---- Integers

// Narrow integers reach here only as _BitInts, and as parts of vectors and complex numbers.
static Value widened(Lowering *lower, Rvalue integer) {
    IrType type = passed_type_for(integer.type);
    return build_resize(&lower->ir, integer.value, type, !integer.type->is_unsigned);
}

static Rvalue narrowed(Lowering *lower, Type *type, Value value) {
    return scalar(type, build_resize(&lower->ir, value, ir_type_for(type), false));
}

Rvalue keep_low_bits(Lowering *lower, Rvalue integer, unsigned width, bool is_unsigned) {
    IrBuilder *ir = &lower->ir;
    Type *type = integer.type;
    if (width >= 8 * type->size)
        return integer;
    if (is_multiword(type))
        return multiword_low_bits(lower, integer, width, is_unsigned);
    if (is_wide(type)) {
        Rvalue count = scalar(INT_TYPE, integer_constant(lower, IR_I32, 8 * WIDE_SIZE - width));
        integer.type = integer_of_size(WIDE_SIZE, is_unsigned);
        integer = wide_binary(lower, EXPR_SHIFT_LEFT, integer, count);
        integer = wide_binary(lower, EXPR_SHIFT_RIGHT, integer, count);
        integer.type = type;
        return integer;
    }
    Value value = widened(lower, integer);
    if (is_unsigned)
        return narrowed(lower, type,
                        build_immediate(ir, IR_AND, value, UINT64_MAX >> (64 - width)));
    unsigned spare_bits = 8 * ir_size(passed_type_for(type)) - width;
    value = build_immediate(ir, IR_SHIFT_LEFT, value, spare_bits);
    return narrowed(lower, type, build_immediate(ir, IR_SHIFT_RIGHT, value, spare_bits));
}

static Rvalue integer_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right) {
    IrBuilder *ir = &lower->ir;
    Type *type = left.type;
    int64_t offset;
    if (is_pointer(type) && operation == EXPR_ADD)
        return scalar(type, ir_is_constant(ir->function, right.value, &offset)
                                ? build_offset(ir, left.value, offset)
                                : build_pointer_sum(ir, left.value, right.value));

    Opcode opcode = opcode_for(operation, type);
    bool cannot_wrap = opcodes[operation].may_overflow && !type->is_unsigned &&
                       is_allowed(&lower->function, MAY_ASSUME_NO_OVERFLOW);
    Value first = widened(lower, left);
    Value second = is_shift_or_rotation(opcode) ? build_resize(ir, right.value, IR_I32, false)
                                                : widened(lower, right);
    Value result = build_flagged(ir, opcode, first, second, cannot_wrap ? IR_NO_WRAP : 0);
    return narrowed(lower, type, result);
}

static Rvalue integer_unary(Lowering *lower, ExprKind operation, Rvalue operand) {
    Type *type = operand.type;
    if (!is_wide(type)) {
        Opcode opcode = operation == EXPR_NEGATE ? IR_NEGATE : IR_NOT;
        return narrowed(lower, type, build_unary(&lower->ir, opcode, widened(lower, operand)));
    }
    if (operation == EXPR_NEGATE)
        return wide_binary(lower, EXPR_SUBTRACT, zero_rvalue(lower, type), operand);
    Value low = build_unary(&lower->ir, IR_NOT, operand.low);
    return pair(type, low, build_unary(&lower->ir, IR_NOT, operand.high));
}

// ---- Floating values

const char *floating_mode(const Type *type) {
    static const char *const modes[] = {"hf", "sf", "df", "xf", "tf", "sd", "dd", "td"};
    return modes[floating_format(type)];
}

// Such as __addtf3 or __bid_ltdd2. The digit counts the operands, and a result of their type.
static Rvalue call_operation(Lowering *lower, const char *verb, Type *result, Rvalue left,
                             Rvalue right) {
    char name[sizeof "__bid_unordtd2"];
    char *end = stpcpy(stpcpy(name, is_decimal(left.type) ? "__bid_" : "__"), verb);
    stpcpy(stpcpy(end, floating_mode(left.type)), is_floating(result) ? "3" : "2");
    return CALL_RUNTIME(lower, name, result, left, right);
}

static Rvalue floating_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right) {
    static const char verbs[][4] = {[EXPR_ADD] = "add",
                                    [EXPR_SUBTRACT] = "sub",
                                    [EXPR_MULTIPLY] = "mul",
                                    [EXPR_DIVIDE] = "div"};
    if (is_half(left.type)) { // a lane of a vector
        Rvalue first = half_to_float(lower, left), second = half_to_float(lower, right);
        return round_to_half(lower, floating_binary(lower, operation, first, second), left.type);
    }
    if (is_computed_by_calls(left.type))
        return call_operation(lower, verbs[operation], left.type, left, right);
    return scalar(left.type,
                  build_binary(&lower->ir, opcodes[operation].if_signed, left.value, right.value));
}

static Rvalue negate_floating(Lowering *lower, Rvalue operand) {
    if (is_held_as_integer(operand.type)) {
        int64_t sign = (int64_t)(UINT64_MAX << (8 * operand.type->size - 1));
        return narrowed(lower, operand.type,
                        build_immediate(&lower->ir, IR_XOR, widened(lower, operand), sign));
    }
    if (!is_computed_by_calls(operand.type))
        return scalar(operand.type, build_unary(&lower->ir, IR_NEGATE, operand.value));
    Rvalue sign = constant_rvalue(lower, operand.type, (Bits){.high = (uint64_t)1 << 63});
    return scalar(operand.type, BUILD(&lower->ir, IR_XOR, IR_F128, operand.value, sign.value));
}

// Each function's result stands to zero as its first argument stands to its second.
static Value compare_by_call(Lowering *lower, Condition condition, Rvalue left, Rvalue right) {
    static const char verbs[][6] = {
        [IF_EQUAL] = "eq",         [IF_NOT_EQUAL] = "ne",   [IF_LESS] = "lt",
        [IF_GREATER_EQUAL] = "ge", [IF_GREATER] = "gt",     [IF_LESS_EQUAL] = "le",
        [IF_ORDERED] = "unord",    [IF_UNORDERED] = "unord"};
    Value order = call_operation(lower, verbs[condition], INT_TYPE, left, right).value;
    if (ir_conditions[condition].kind == ASKS_FOR_NAN)
        condition = condition == IF_ORDERED ? IF_EQUAL : IF_NOT_EQUAL;
    return build_compare_immediate(&lower->ir, condition, order, 0);
}

// The functions that test the order raise an exception for a NaN, so they are not called with one.
static Value compare_float128_quietly(Lowering *lower, Condition condition, Rvalue left,
                                      Rvalue right) {
    IrBuilder *ir = &lower->ir;
    Value answer = new_temporary(lower, INT_TYPE).address;
    BlockId ordered = new_block(lower), end = new_block(lower);
    build_store(ir, answer, integer_constant(lower, IR_I32, 0), 0);
    build_branch(ir, compare_by_call(lower, IF_ORDERED, left, right), ordered, end, LIKELY_TRUE);
    build_join(ir, ordered);
    build_store(ir, answer, compare_by_call(lower, condition, left, right), 0);
    build_join(ir, end);
    return build_load(ir, IR_I32, answer, 0);
}

Value compare_floating(Lowering *lower, Condition condition, Rvalue left, Rvalue right,
                       bool is_quiet) {
    if (is_half(left.type)) {
        left = half_to_float(lower, left);
        right = half_to_float(lower, right);
    }
    if (is_computed_by_calls(left.type))
        return is_quiet && is_binary128(left.type) && is_signed_order(condition)
                   ? compare_float128_quietly(lower, condition, left, right)
                   : compare_by_call(lower, condition, left, right);
    Value result = build_compare(&lower->ir, condition, left.value, right.value);
    if (ir_at(&lower->function, result)->opcode == IR_COMPARE)
        ir_at(&lower->function, result)->integer = is_quiet;
    return result;
}

// ---- Any type

// The optimiser knows nothing of the copy, and makes it at this very place.
static Rvalue pinned(Lowering *lower, Rvalue value) {
    Lvalue copy = new_temporary(lower, value.type->canonical);
    copy.type = add_qualifiers(copy.type, QUALIFIER_VOLATILE);
    store_rvalue(lower, copy, value);
    Rvalue result = load_rvalue(lower, copy);
    result.type = value.type;
    return result;
}

// For -fnon-call-exceptions. Only the divisors 0 and -1 can trap.
static Rvalue divide_in_place(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right) {
    int64_t known;
    bool is_safe = right.type->size <= 8 && ir_is_constant(&lower->function, right.value, &known) &&
                   known && known != -1;
    lower->state.keeps_traps = false;
    Rvalue result = apply_binary(lower, operation, left, is_safe ? right : pinned(lower, right));
    lower->state.keeps_traps = true;
    return is_safe ? result : pinned(lower, result);
}

Rvalue apply_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right) {
    if (UNLIKELY(lower->state.keeps_traps) && is_integer(right.type) &&
        (operation == EXPR_DIVIDE || operation == EXPR_REMAINDER))
        return divide_in_place(lower, operation, left, right);
    if (is_complex(left.type) || is_complex(right.type))
        return complex_binary(lower, operation, left, right);
    if (is_vector(left.type))
        return vector_binary(lower, operation, left.type, left, right);
    if (is_floating(left.type))
        return floating_binary(lower, operation, left, right);
    if (is_multiword(left.type))
        return multiword_binary(lower, operation, left, right);
    if (is_wide(left.type))
        return wrap_to_type(lower, wide_binary(lower, operation, left, right));
    return wrap_to_type(lower, integer_binary(lower, operation, left, right));
}

Rvalue apply_wrapping(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right) {
    Type *type = left.type;
    if (!opcodes[operation].may_overflow || !is_integer(type) || !is_integer(right.type) ||
        is_multiword(type))
        return apply_binary(lower, operation, left, right);
    left.type = right.type = integer_of_size(type->size, true);
    Rvalue result = apply_binary(lower, operation, left, right);
    result.type = type;
    return wrap_to_type(lower, result);
}

Rvalue apply_unary(Lowering *lower, ExprKind operation, Rvalue operand) {
    if (is_complex(operand.type))
        return complex_unary(lower, operation, operand);
    if (is_vector(operand.type))
        return vector_unary(lower, operation, operand);
    if (is_floating(operand.type))
        return negate_floating(lower, operand);
    if (is_multiword(operand.type))
        return multiword_unary(lower, operation, operand);
    return wrap_to_type(lower, integer_unary(lower, operation, operand));
}

Value apply_comparison(Lowering *lower, ExprKind comparison, Rvalue left, Rvalue right) {
    if (is_complex(left.type) || is_complex(right.type))
        return complex_compare(lower, comparison, left, right);
    if (is_floating(left.type))
        return compare_floating(lower, conditions[comparison].if_signed, left, right, false);
    if (is_multiword(left.type))
        return multiword_compare(lower, comparison, left, right);
    Condition condition = condition_for(comparison, left.type);
    if (is_wide(left.type))
        return wide_compare(lower, condition, left, right);
    return build_compare(&lower->ir, condition, left.value, right.value);
}

Rvalue modified_value(Lowering *lower, const Expr *modification, Rvalue old, Rvalue right) {
    Rvalue left = convert_rvalue(lower, old, modification->computation);
    Rvalue result = modification->left->type->qualifiers & QUALIFIER_ATOMIC
                        ? apply_wrapping(lower, modification->operation, left, right)
                    : checks_undefined(lower)
                        ? checked_binary(lower, modification, left, right)
                        : apply_binary(lower, modification->operation, left, right);
    if (checks_undefined(lower))
        check_conversion(lower, modification, result, old.type);
    return convert_rvalue(lower, result, old.type);
}

Value truth_of(Lowering *lower, Rvalue value) {
    return apply_comparison(lower, EXPR_NOT_EQUAL, value, zero_rvalue(lower, value.type));
}
