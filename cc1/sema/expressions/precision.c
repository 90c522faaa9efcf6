// Excess precision (C17 5.2.4.2.2). As in gcc, the constants and operators of _Float16 are computed
// in float, and only an assignment, a cast, an argument or a return rounds the result. So with
// `_Float16 a, b, c`, the tree for `a * b + c` is
//
//     (_Float16)((float)a * (float)b + (float)c)
//
// The outer conversion gives the expression its type, but is provisional: whatever goes on to
// compute with the value, or converts it to another type, takes the operand instead.
#include "cc1/sema/expressions/expression.h"

Type *evaluation_type(Type *type) {
    if (is_complex(type) && type->base->kind == TYPE_FLOAT16)
        return complex_of(&basic_types[TYPE_FLOAT]);
    return type->kind == TYPE_FLOAT16 ? &basic_types[TYPE_FLOAT] : type;
}

Expr *with_excess_precision(Expr *result, Type *type) {
    if (LIKELY(evaluation_type(type) == type) || is_invalid(result))
        return result;
    result = new_unary(EXPR_CONVERT, type, result);
    result->is_implicit = result->is_provisional = true;
    return result;
}
