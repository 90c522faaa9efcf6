// The checks of arithmetic: overflow, division, shifts, pointers that wrap, and conversions.
#include "cc1/lower/value/undefined.h"

#include "cc1/lower/value/frame.h"

void fail_if(Lowering *lower, Value has_failed, Site site, Value first, Value second) {
    int64_t constant;
    if (!lower->ir.block || (ir_is_constant(&lower->function, has_failed, &constant) && !constant))
        return;
    Value none = first && second ? 0 : integer_constant(lower, IR_I32, 0);
    Value check = BUILD(&lower->ir, IR_CHECK, IR_VOID, has_failed, first ? first : none,
                        second ? second : none);
    ir_at(&lower->function, check)->site = new_site(site);
}

// ---- Values for the report

static Value reported(Lowering *lower, Rvalue value) {
    if (is_floating(value.type))
        return bits_of(lower, value.type->size > DOUBLE_TYPE->size || is_decimal(value.type)
                                  ? convert_rvalue(lower, value, DOUBLE_TYPE)
                                  : value);
    if (is_multiword(value.type)) // the report shows it only if that loses nothing
        value = convert_rvalue(lower, value, integer_of_size(WIDE_SIZE, false));
    if (!is_wide(value.type))
        return value.value;
    // The optimiser takes a check to read no memory.
    Lvalue copy = new_temporary(lower, value.type);
    store_rvalue(lower, object_at(add_qualifiers(copy.type, QUALIFIER_VOLATILE), copy.address),
                 value);
    return copy.address;
}

static Site arithmetic_site(Check check, Undefined kind, const Expr *expr, const Type *type) {
    return (Site){check, kind | (type->is_unsigned ? UNDEFINED_IS_UNSIGNED : 0),
                  .range = expr->range,
                  .type = type->kind == TYPE_BIT_INT ? "_BitInt" : basic_type_name(type),
                  .detail = type->width};
}

static Rvalue number(Lowering *lower, Type *type, int64_t value) {
    return constant_rvalue(lower, type, (Bits){value, value < 0 ? UINT64_MAX : 0});
}

static Value equals(Lowering *lower, Rvalue left, Rvalue right) {
    return apply_comparison(lower, EXPR_EQUAL, left, right);
}

// The overflow of such a _BitInt is not that of any instruction, so the runtime library finds it.
static bool has_odd_width(const Type *type) {
    return is_multiword(type) || type->width != 8 * type->size || type->width < 32;
}

static Value is_least(Lowering *lower, Rvalue value) {
    if (has_odd_width(value.type)) {
        Value overflowed;
        multiword_exactly(lower, EXPR_SUBTRACT, zero_rvalue(lower, INT_TYPE), value, value.type,
                          &overflowed);
        return overflowed;
    }
    uint64_t top_bit = (uint64_t)1 << (value.type->width - 1) % 64;
    Bits least = is_wide(value.type) ? (Bits){0, top_bit} : (Bits){top_bit, 0};
    return equals(lower, value, constant_rvalue(lower, value.type, least));
}

static Value both(Lowering *lower, Value first, Value second) {
    return build_binary(&lower->ir, IR_AND, first, second);
}

// ---- Signed overflow

// A wide bit-field is left to wrap.
static bool must_not_overflow(const Lowering *lower, const Type *type) {
    return is_integer(type) && !type->is_unsigned &&
           (!has_odd_width(type) ||
            (type->kind == TYPE_BIT_INT && type->flavour == FLAVOUR_STANDARD)) &&
           is_allowed(&lower->function, MAY_ASSUME_NO_OVERFLOW);
}

static bool checks_overflow(const Lowering *lower, const Type *type) {
    return wants_checks(&lower->function, CHECK_BIT(SIGNED_OVERFLOW) | CHECK_BIT(TRAPV)) &&
           must_not_overflow(lower, type);
}

static Site overflow_site(const Lowering *lower, Undefined kind, const Expr *expr,
                          const Type *type) {
    Check check = has_check(lower, CHECK_SIGNED_OVERFLOW) ? CHECK_SIGNED_OVERFLOW : CHECK_TRAPV;
    return arithmetic_site(check, kind, expr, type);
}

static Value fits_a_word(Lowering *lower, Rvalue wide) {
    Value sign = build_immediate(&lower->ir, IR_SHIFT_RIGHT, wide.low, 63);
    return build_compare(&lower->ir, IF_EQUAL, sign, wide.high);
}

// A product is right if it can be divided back. That is slow, but seldom needed.
static void check_wide_product(Lowering *lower, Site site, Rvalue left, Rvalue right,
                               Rvalue product) {
    IrBuilder *ir = &lower->ir;
    BlockId large = new_block(lower), end = new_block(lower);
    build_branch(ir, both(lower, fits_a_word(lower, left), fits_a_word(lower, right)), end, large,
                 LIKELY_TRUE);
    build_join(ir, large);
    Value is_negation = equals(lower, right, number(lower, right.type, -1));
    Value can_divide =
        both(lower, truth_of(lower, right), build_compare_immediate(ir, IF_EQUAL, is_negation, 0));
    Rvalue divisor = wide_select(lower, can_divide, right, number(lower, right.type, 1));
    Value differs = apply_comparison(lower, EXPR_NOT_EQUAL,
                                     apply_binary(lower, EXPR_DIVIDE, product, divisor), left);
    Value has_failed = build_binary(ir, IR_OR, both(lower, can_divide, differs),
                                    both(lower, is_negation, is_least(lower, left)));
    fail_if(lower, has_failed, site, reported(lower, left), reported(lower, right));
    build_join(ir, end);
}

// A sum overflows if its sign is that of neither term. A difference is a term of the sum `left`.
static Rvalue checked_wide(Lowering *lower, ExprKind operation, Site site, Rvalue left,
                           Rvalue right) {
    IrBuilder *ir = &lower->ir;
    Rvalue result = apply_wrapping(lower, operation, left, right);
    if (operation == EXPR_MULTIPLY) {
        check_wide_product(lower, site, left, right, result);
        return result;
    }
    Value sum = operation == EXPR_ADD ? result.high : left.high;
    Value term = operation == EXPR_ADD ? left.high : result.high;
    Value signs =
        both(lower, build_binary(ir, IR_XOR, sum, term), build_binary(ir, IR_XOR, sum, right.high));
    fail_if(lower, build_compare_immediate(ir, IF_LESS, signs, 0), site, reported(lower, left),
            reported(lower, right));
    return result;
}

static Rvalue checked_arithmetic(Lowering *lower, const Expr *expr, ExprKind operation, Rvalue left,
                                 Rvalue right) {
    static const struct {
        Opcode opcode;
        Undefined kind;
    } operations[] = {[EXPR_ADD] = {IR_CHECKED_ADD, UNDEFINED_SUM},
                      [EXPR_SUBTRACT] = {IR_CHECKED_SUBTRACT, UNDEFINED_DIFFERENCE},
                      [EXPR_MULTIPLY] = {IR_CHECKED_MULTIPLY, UNDEFINED_PRODUCT}};
    Site site = overflow_site(lower, operations[operation].kind, expr, left.type);
    if (has_odd_width(left.type)) {
        Value overflowed;
        Rvalue result = multiword_exactly(lower, operation, left, right, left.type, &overflowed);
        fail_if(lower, overflowed, site, reported(lower, left), reported(lower, right));
        return result;
    }
    if (is_wide(left.type))
        return checked_wide(lower, operation, site, left, right);
    Value result = BUILD(&lower->ir, operations[operation].opcode, ir_type_for(left.type),
                         left.value, right.value);
    ir_at(&lower->function, result)->site = new_site(site);
    return scalar(left.type, result);
}

void check_negation(Lowering *lower, const Expr *expr, Undefined kind, Rvalue operand) {
    if (checks_overflow(lower, operand.type))
        fail_if(lower, is_least(lower, operand), overflow_site(lower, kind, expr, operand.type), 0,
                reported(lower, operand));
}

// ---- Division and shifts

static void check_division(Lowering *lower, const Expr *expr, Rvalue left, Rvalue right) {
    Type *type = left.type;
    Check check = is_integer(type) ? CHECK_DIVIDE_BY_ZERO : CHECK_FLOAT_DIVIDE_BY_ZERO;
    Undefined kind = is_integer(type) ? UNDEFINED_ZERO_DIVISOR : UNDEFINED_FLOATING_ZERO_DIVISOR;
    if (has_check(lower, check))
        fail_if(lower, equals(lower, right, zero_rvalue(lower, type)),
                arithmetic_site(check, kind, expr, type), reported(lower, left), 0);
    if (!has_check(lower, CHECK_SIGNED_OVERFLOW) || !must_not_overflow(lower, type))
        return;
    Value is_negation = equals(lower, right, number(lower, type, -1));
    int64_t constant;
    if (!ir_is_constant(&lower->function, is_negation, &constant) || constant)
        fail_if(lower, both(lower, is_negation, is_least(lower, left)),
                arithmetic_site(CHECK_SIGNED_OVERFLOW, UNDEFINED_QUOTIENT, expr, type),
                reported(lower, left), 0);
}

// The tree has made the count an int, which may have hidden how large it was.
static void check_shift_count(Lowering *lower, const Expr *expr, const Type *type, Value count) {
    const Expr *written = expr->right;
    const Instruction *cut = ir_at(&lower->function, count);
    if (written->kind == EXPR_CONVERT && written->is_implicit) {
        written = written->operand;
        if (cut->opcode == IR_TRUNCATE && written->type->size > INT_TYPE->size)
            count = operand_of(cut);
    }
    Site site = arithmetic_site(CHECK_SHIFT_EXPONENT, UNDEFINED_SHIFT_COUNT, expr, type);
    site.kind = UNDEFINED_SHIFT_COUNT | (written->type->is_unsigned ? UNDEFINED_IS_UNSIGNED : 0);
    fail_if(lower, build_compare_immediate(&lower->ir, IF_ABOVE_EQUAL, count, type->width), site,
            count, 0);
}

// Since C99, no bit that is 1 may be shifted into the sign or past it, or start there.
static void check_shift(Lowering *lower, const Expr *expr, ExprKind operation, Rvalue left,
                        Rvalue count) {
    Type *type = left.type;
    if (has_check(lower, CHECK_SHIFT_EXPONENT) && type->flavour != FLAVOUR_BIT_FIELD)
        check_shift_count(lower, expr, type, count.value);
    if (!has_check(lower, CHECK_SHIFT_BASE) || operation != EXPR_SHIFT_LEFT ||
        !must_not_overflow(lower, type) || options.dialect.year < C99)
        return;
    Rvalue bits = convert_rvalue(lower, left, bit_int_type(type->width, true, FLAVOUR_STANDARD));
    Rvalue all_ones = apply_unary(lower, EXPR_COMPLEMENT, zero_rvalue(lower, bits.type));
    Rvalue greatest = apply_binary(lower, EXPR_SHIFT_RIGHT, all_ones, number(lower, INT_TYPE, 1));
    greatest = apply_binary(lower, EXPR_SHIFT_RIGHT, greatest, count);
    fail_if(lower, apply_comparison(lower, EXPR_GREATER, bits, greatest),
            arithmetic_site(CHECK_SHIFT_BASE, UNDEFINED_SHIFTED_VALUE, expr, type),
            reported(lower, left), count.value);
}

// ---- Pointers

// With 64 bits, no object has addresses on both sides of the top bit, which makes a cheaper test.
static Value has_wrapped(Lowering *lower, Value pointer, Value bytes, Value sum) {
    IrBuilder *ir = &lower->ir;
    int64_t step;
    if (ir_is_constant(&lower->function, bytes, &step))
        return step < 0 ? build_compare_immediate(ir, IF_BELOW, pointer, -(uint64_t)step)
                        : build_compare_immediate(ir, IF_ABOVE, pointer, ~step);
    if (lower->function.pointer_type == IR_I64)
        return build_compare_immediate(ir, IF_LESS, build_binary(ir, IR_XOR, pointer, sum), 0);
    return build_compare(ir, IF_NOT_EQUAL, build_compare(ir, IF_BELOW, sum, pointer),
                         build_compare_immediate(ir, IF_LESS, bytes, 0));
}

static void check_pointer_sum(Lowering *lower, const Expr *expr, ExprKind operation, Value pointer,
                              Value bytes, Value sum) {
    int64_t step;
    if (ir_is_constant(&lower->function, bytes, &step) &&
        (!step || (expr->kind != EXPR_MODIFY && expr->left->kind == EXPR_ADDRESS)))
        return;
    if (operation == EXPR_SUBTRACT)
        bytes = build_unary(&lower->ir, IR_NEGATE, bytes);
    fail_if(lower, has_wrapped(lower, pointer, bytes, sum),
            (Site){CHECK_POINTER_OVERFLOW, UNDEFINED_POINTER_SUM, .range = expr->range}, pointer,
            bytes);
}

// ---- Any operator

// The tree's own arithmetic, which turns elements into bytes and back, is not the user's.
Rvalue checked_binary(Lowering *lower, const Expr *expr, Rvalue left, Rvalue right) {
    ExprKind operation = expr->kind == EXPR_MODIFY ? expr->operation : expr->kind;
    bool is_arithmetic =
        operation == EXPR_ADD || operation == EXPR_SUBTRACT || operation == EXPR_MULTIPLY;
    if (is_pointer(left.type)) {
        Rvalue sum = apply_binary(lower, operation, left, right);
        if (has_check(lower, CHECK_POINTER_OVERFLOW))
            check_pointer_sum(lower, expr, operation, left.value, right.value, sum.value);
        return sum;
    }
    if (expr->is_scaling || !is_real(left.type) || !is_real(right.type) || !lower->ir.block)
        return apply_binary(lower, operation, left, right);
    if (is_arithmetic && checks_overflow(lower, left.type))
        return checked_arithmetic(lower, expr, operation, left, right);
    if (operation == EXPR_DIVIDE || operation == EXPR_REMAINDER)
        check_division(lower, expr, left, right);
    else if (operation == EXPR_SHIFT_LEFT || operation == EXPR_SHIFT_RIGHT)
        check_shift(lower, expr, operation, left, right);
    return apply_binary(lower, operation, left, right);
}

// ---- Conversions

// The fraction is dropped, so anything above `least - 1` will do. That may have no floating form,
// but a value's distance from `least` is exact wherever it matters.
void check_conversion(Lowering *lower, const Expr *expr, Rvalue value, Type *type) {
    if (!has_check(lower, CHECK_FLOAT_CAST_OVERFLOW) || !is_floating(value.type) ||
        !is_integer(type) || type->kind == TYPE_BOOL)
        return;
    if (is_half(value.type))
        value = half_to_float(lower, value);
    else if (is_decimal(value.type)) // which has the digits for the limits
        value = convert_rvalue(lower, value, &basic_types[TYPE_DECIMAL128]);
    Rvalue one = convert_rvalue(lower, number(lower, INT_TYPE, 1), value.type), limit = one;
    for (unsigned left = type->width - !type->is_unsigned, bits; left; left -= bits) {
        bits = MIN(left, 62);
        Rvalue power = number(lower, INT64_TYPE, (int64_t)1 << bits);
        limit = apply_binary(lower, EXPR_MULTIPLY, limit, convert_rvalue(lower, power, value.type));
    }
    Rvalue above_least = type->is_unsigned ? value : apply_binary(lower, EXPR_ADD, value, limit);
    Value fits = both(lower, compare_floating(lower, IF_LESS, value, limit, true),
                      compare_floating(lower, IF_GREATER, above_least,
                                       apply_unary(lower, EXPR_NEGATE, one), true));
    fail_if(lower, build_compare_immediate(&lower->ir, IF_EQUAL, fits, 0),
            arithmetic_site(CHECK_FLOAT_CAST_OVERFLOW, UNDEFINED_CONVERSION, expr, type),
            reported(lower, value), 0);
}
