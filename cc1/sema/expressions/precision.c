// Excess precision (C17 5.2.4.2.2). As in gcc, the constants and operators of _Float16 are computed
// in float, and only an assignment, a cast, an argument or a return rounds the result. So with
// `_Float16 a, b, c`, the tree for `a * b + c` is
//
//     (_Float16)((float)a * (float)b + (float)c)
//
// The outer conversion gives the expression its type, but is provisional: whatever goes on to
// compute with the value, or converts it to another type, takes the operand instead.
//
// Under -mfpmath=387 the same holds for float and double, and all three are computed in long
// double.
#include "cc1/sema/builtins/builtin.h"
#include "cc1/sema/expressions/expression.h"

Type *evaluation_type(Type *type) {
    if (is_complex(type)) {
        Type *part = evaluation_type(type->base);
        return part == type->base ? type : complex_of(part);
    }
    if (UNLIKELY(unit.settings->features.computes_in_long_double) && is_floating(type) &&
        !is_decimal(type) && type->size <= DOUBLE_TYPE->size)
        return &basic_types[TYPE_LONG_DOUBLE];
    return type->kind == TYPE_FLOAT16 ? &basic_types[TYPE_FLOAT] : type;
}

bool rounds_constants(void) {
    return unit.settings->liberties.stated & MAY_ROUND_CONSTANTS
               ? settings_allow(unit.settings, MAY_ROUND_CONSTANTS)
               : options.dialect.is_gnu;
}

// As in gcc, an integer beside a float keeps all its bits unless it is a constant in GNU C,
// so that there 16777217 equals 16777216.0f. Before C11, the standard had every one rounded.
Expr *round_integer_operand(Expr *operand, Type *type) {
    Type *real = is_complex(type) ? type->base : type;
    bool rounds = rounds_constants() ? operand->kind == EXPR_INTEGER
                                     : is_integer(operand->type) && options.dialect.year < C11;
    return rounds && real->kind != TYPE_FLOAT16 ? convert(operand, real) : operand;
}

Expr *with_excess_precision(Expr *result, Type *type) {
    if (LIKELY(evaluation_type(type) == type) || is_invalid(result))
        return result;
    result = new_unary(EXPR_CONVERT, type, result);
    result->is_implicit = result->is_provisional = true;
    return result;
}

// In GNU C fabs is an operator like any other, and does not round its operand. gcc takes
// (float)fabs(x) for fabsf(x), so if x is a float the result is marked as exact under that cast.
Expr *build_unrounded_magnitude(const Symbol *function, Expr *operand, Range range) {
    Type *type = function->type->base->unqualified;
    if ((function->builtin != BUILTIN_FABS && function->builtin != BUILTIN_FABSF) ||
        !rounds_constants() || !is_floating(type) || !is_floating(operand->type) ||
        operand->type->size > type->size || operand->operand->type->kind != TYPE_LONG_DOUBLE)
        return NULL;
    Expr **argument = arena_copy(unit.tree, &operand->operand, sizeof(Expr *));
    Expr *callee = new_variable(use_library_function(BUILTIN_FABSL), range.start);
    Expr *result = with_excess_precision(build_call(callee, argument, 1, range), type);
    result->is_exact = operand->type->size < type->size;
    return result;
}
