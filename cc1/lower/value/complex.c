// Complex numbers, as pairs of real ones.
//
// A real operand is never made complex first: x * (a + bi) is xa + xbi, where multiplying an
// infinite part by an invented zero would give a NaN. Floating products and quotients of two
// complex numbers are left to the runtime library, which follows Annex G of the standard, unless
// -fcx-limited-range asks for the formulas from school.
#include "cc1/lower/value/passing.h"
#include "cc1/lower/value/value.h"

#include <stdio.h>

static Rvalue real_part(Rvalue value) {
    return is_complex(value.type) ? scalar(value.type->base, value.real) : value;
}

static Rvalue imaginary_part(Lowering *lower, Rvalue value) {
    return is_complex(value.type) ? scalar(value.type->base, value.imaginary)
                                  : zero_rvalue(lower, value.type);
}

// a * b, plus or minus c * d.
static Rvalue combine_products(Lowering *lower, Rvalue a, Rvalue b, ExprKind operation, Rvalue c,
                               Rvalue d) {
    Rvalue first = apply_binary(lower, EXPR_MULTIPLY, a, b);
    return apply_binary(lower, operation, first, apply_binary(lower, EXPR_MULTIPLY, c, d));
}

// (a + bi) times, or divided by, (c + di).
static Rvalue multiply_or_divide(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right) {
    Rvalue a = real_part(left), b = imaginary_part(lower, left);
    Rvalue c = real_part(right), d = imaginary_part(lower, right);
    if (is_floating(a.type) && !is_allowed(&lower->function, MAY_LIMIT_COMPLEX_RANGE)) {
        char name[sizeof "__mulsc3"];
        snprintf(name, sizeof name, "__%s%cc3", operation == EXPR_MULTIPLY ? "mul" : "div",
                 floating_mode(a.type)[0]);
        return CALL_RUNTIME(lower, name, left.type, a, b, c, d);
    }
    if (operation == EXPR_MULTIPLY) {
        Rvalue real = combine_products(lower, a, c, EXPR_SUBTRACT, b, d);
        return pair(left.type, real.value, combine_products(lower, a, d, EXPR_ADD, b, c).value);
    }
    Rvalue norm = combine_products(lower, c, c, EXPR_ADD, d, d);
    Rvalue real = combine_products(lower, a, c, EXPR_ADD, b, d);
    Rvalue imaginary = combine_products(lower, b, c, EXPR_SUBTRACT, a, d);
    real = apply_binary(lower, EXPR_DIVIDE, real, norm);
    return pair(left.type, real.value, apply_binary(lower, EXPR_DIVIDE, imaginary, norm).value);
}

Rvalue complex_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right) {
    bool is_additive = operation == EXPR_ADD || operation == EXPR_SUBTRACT;
    bool is_left_real = !is_complex(left.type), is_right_real = !is_complex(right.type);
    if (!is_additive && !is_left_real && !is_right_real)
        return multiply_or_divide(lower, operation, left, right);

    Rvalue real = apply_binary(lower, operation, real_part(left), real_part(right));
    Rvalue first = is_left_real ? left : imaginary_part(lower, left);
    Rvalue second = is_right_real ? right : imaginary_part(lower, right);
    Rvalue imaginary;
    if (is_additive && is_right_real)
        imaginary = first;
    else if (is_additive && is_left_real)
        imaginary = operation == EXPR_ADD ? second : apply_unary(lower, EXPR_NEGATE, second);
    else
        imaginary = apply_binary(lower, operation, first, second);
    return pair(is_left_real ? right.type : left.type, real.value, imaginary.value);
}

// The complement of a complex number is its conjugate.
Rvalue complex_unary(Lowering *lower, ExprKind operation, Rvalue operand) {
    if (operation == EXPR_NEGATE)
        operand.real = apply_unary(lower, EXPR_NEGATE, real_part(operand)).value;
    operand.imaginary = apply_unary(lower, EXPR_NEGATE, imaginary_part(lower, operand)).value;
    return operand;
}

Value complex_compare(Lowering *lower, ExprKind comparison, Rvalue left, Rvalue right) {
    Value of_real = apply_comparison(lower, comparison, real_part(left), real_part(right));
    Rvalue first = imaginary_part(lower, left), second = imaginary_part(lower, right);
    Value of_imaginary = apply_comparison(lower, comparison, first, second);
    return build_binary(&lower->ir, comparison == EXPR_EQUAL ? IR_AND : IR_OR, of_real,
                        of_imaginary);
}

Rvalue complex_convert(Lowering *lower, Rvalue value, Type *type) {
    if (!is_complex(type))
        return convert_rvalue(lower, real_part(value), type);
    Value real = convert_rvalue(lower, real_part(value), type->base).value;
    Rvalue imaginary =
        is_complex(value.type) ? imaginary_part(lower, value) : zero_rvalue(lower, type->base);
    return pair(type, real, convert_rvalue(lower, imaginary, type->base).value);
}
