// Complex numbers, as pairs of real ones.
//
// A real operand is never made complex first: x * (a + bi) is xa + xbi, where multiplying an
// infinite part by an invented zero would give a NaN. Floating products and quotients of two
// complex numbers are left to the runtime library, which follows Annex G of the standard, unless
// -fcx-limited-range asks for the formulas from school.
//
// A complex __int128 is four words, which an Rvalue cannot hold, so it stays in a temporary.
#include "cc1/lower/value/frame.h"
#include "cc1/lower/value/passing.h"
#include "cc1/lower/value/value.h"

#include <stdio.h>

static Lvalue part_at(Lowering *lower, const Type *type, Value address, bool is_imaginary) {
    return object_at(type->base,
                     build_offset(&lower->ir, address, is_imaginary ? type->base->size : 0));
}

Rvalue complex_part(Lowering *lower, Rvalue value, bool is_imaginary) {
    if (is_number_in_memory(value.type))
        return load_rvalue(lower, part_at(lower, value.type, value.address, is_imaginary));
    return scalar(value.type->base, is_imaginary ? value.imaginary : value.real);
}

Rvalue make_complex(Lowering *lower, Type *type, Rvalue real, Rvalue imaginary) {
    if (!is_number_in_memory(type))
        return pair(type, real.value, imaginary.value);
    Value address = new_temporary(lower, type->canonical).address;
    store_rvalue(lower, part_at(lower, type, address, false), real);
    store_rvalue(lower, part_at(lower, type, address, true), imaginary);
    return scalar(type->canonical, address);
}

static Rvalue real_part(Lowering *lower, Rvalue value) {
    return is_complex(value.type) ? complex_part(lower, value, false) : value;
}

static Rvalue imaginary_part(Lowering *lower, Rvalue value) {
    return is_complex(value.type) ? complex_part(lower, value, true)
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
    Rvalue a = real_part(lower, left), b = imaginary_part(lower, left);
    Rvalue c = real_part(lower, right), d = imaginary_part(lower, right);
    if (is_floating(a.type) && !is_allowed(&lower->function, MAY_LIMIT_COMPLEX_RANGE)) {
        char name[sizeof "__mulsc3"];
        snprintf(name, sizeof name, "__%s%cc3", operation == EXPR_MULTIPLY ? "mul" : "div",
                 floating_mode(a.type)[0]);
        return CALL_RUNTIME(lower, name, left.type, a, b, c, d);
    }
    if (operation == EXPR_MULTIPLY) {
        Rvalue real = combine_products(lower, a, c, EXPR_SUBTRACT, b, d);
        return make_complex(lower, left.type, real, combine_products(lower, a, d, EXPR_ADD, b, c));
    }
    Rvalue norm = combine_products(lower, c, c, EXPR_ADD, d, d);
    Rvalue real = combine_products(lower, a, c, EXPR_ADD, b, d);
    Rvalue imaginary = combine_products(lower, b, c, EXPR_SUBTRACT, a, d);
    real = apply_binary(lower, EXPR_DIVIDE, real, norm);
    return make_complex(lower, left.type, real, apply_binary(lower, EXPR_DIVIDE, imaginary, norm));
}

Rvalue complex_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right) {
    bool is_additive = operation == EXPR_ADD || operation == EXPR_SUBTRACT;
    bool is_left_real = !is_complex(left.type), is_right_real = !is_complex(right.type);
    if (!is_additive && !is_left_real && !is_right_real)
        return multiply_or_divide(lower, operation, left, right);

    Rvalue real = real_part(lower, left);
    real = apply_binary(lower, operation, real, real_part(lower, right));
    Rvalue first = is_left_real ? left : imaginary_part(lower, left);
    Rvalue second = is_right_real ? right : imaginary_part(lower, right);
    Rvalue imaginary;
    if (is_additive && is_right_real)
        imaginary = first;
    else if (is_additive && is_left_real)
        imaginary = operation == EXPR_ADD ? second : apply_unary(lower, EXPR_NEGATE, second);
    else
        imaginary = apply_binary(lower, operation, first, second);
    return make_complex(lower, is_left_real ? right.type : left.type, real, imaginary);
}

// The complement of a complex number is its conjugate.
Rvalue complex_unary(Lowering *lower, ExprKind operation, Rvalue operand) {
    Rvalue real = real_part(lower, operand);
    if (operation == EXPR_NEGATE)
        real = apply_unary(lower, EXPR_NEGATE, real);
    Rvalue imaginary = apply_unary(lower, EXPR_NEGATE, imaginary_part(lower, operand));
    return make_complex(lower, operand.type, real, imaginary);
}

Value complex_compare(Lowering *lower, ExprKind comparison, Rvalue left, Rvalue right) {
    Rvalue first = real_part(lower, left), second = real_part(lower, right);
    Value of_real = apply_comparison(lower, comparison, first, second);
    first = imaginary_part(lower, left);
    second = imaginary_part(lower, right);
    Value of_imaginary = apply_comparison(lower, comparison, first, second);
    return build_binary(&lower->ir, comparison == EXPR_EQUAL ? IR_AND : IR_OR, of_real,
                        of_imaginary);
}

Rvalue complex_convert(Lowering *lower, Rvalue value, Type *type) {
    if (!is_complex(type))
        return convert_rvalue(lower, real_part(lower, value), type);
    Rvalue real = convert_rvalue(lower, real_part(lower, value), type->base);
    Rvalue imaginary =
        is_complex(value.type) ? imaginary_part(lower, value) : zero_rvalue(lower, type->base);
    return make_complex(lower, type, real, convert_rvalue(lower, imaginary, type->base));
}
