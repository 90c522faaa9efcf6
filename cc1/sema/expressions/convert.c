// The conversions that C makes by itself (C17 6.3), and casts.
#include "cc1/sema/constants/constant.h"
#include "cc1/sema/declarations/initializer.h"
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/messages/suggest.h"
#include "cc1/sema/warnings/warnings.h"

static Expr *decay(Expr *expr) {
    Type *type = expr->type;
    const Expr *object = outermost_object(expr);
    if (is_array(type) && object->kind == EXPR_SYMBOL && object->symbol->is_register)
        note_extension(expr->location, "using the elements of a 'register' array");
    if (is_array(type) && !expr->is_lvalue)
        note_feature(C99, expr->location, "using the elements of an array that is not an lvalue");
    Expr *address = take_address(expr, pointer_to(is_array(type) ? type->base : type));
    address->is_implicit = true;
    return address;
}

// A constexpr object, or a member of one, is as good as a literal.
static NOINLINE Expr *fold_constexpr(Expr *lvalue) {
    const Expr *object = outermost_object(lvalue);
    Constant constant;
    if (!is_constexpr_object(object) || is_complex(lvalue->type) ||
        !evaluate_constant(lvalue, &constant))
        return lvalue;
    Type *type = bit_field_of(lvalue) ? promoted_type(lvalue) : value_type(lvalue);
    Expr *number = new_number(type, constant.value, lvalue->location);
    number->range = lvalue->range;
    return number;
}

Expr *decay_or_check(Expr *expr) {
    Type *type = expr->type;
    if (is_array(type) || is_function(type))
        return decay(expr);
    if ((type->qualifiers & QUALIFIER_CONST) && is_at_least(C23) && is_scalar(type))
        return fold_constexpr(expr);
    if (LIKELY(type->is_complete))
        return expr;
    if (is_void(type)) {
        error_in(expr->range, "this expression has type 'void', so it has no value to use");
    } else {
        error_in(expr->range, "cannot use a value of incomplete type %s", quote_type(type));
        explain_incomplete_type(type);
    }
    return error_expr(expr->location);
}

Expr *discard(Expr *expr) {
    Symbol *variable = expr->kind == EXPR_ASSIGN ? written_variable(expr->left) : NULL;
    if (variable)
        variable->read_count--;
    return is_void(expr->type) ? expr : rvalue(expr);
}

// NULL if the conversion must wait until the program runs.
static Expr *convert_number(const Expr *number, Type *type) {
    if (!is_scalar(type) || is_complex(type) || !may_fold(type))
        return NULL;
    Bits value;
    if (is_floating(type))
        floating_begin();
    Outcome outcome = fold_conversion(number->value, number->type, type, &value);
    if (!may_keep_folded(type))
        return NULL;
    Expr *result = folded_from(number, type, value);
    result->has_overflowed |= outcome == OUTCOME_OVERFLOW;
    // An integer constant expression may cast only integers and floating literals.
    result->is_irregular |=
        is_pointer(number->type) || (is_floating(number->type) && number->is_folded);
    return result;
}

Expr *convert(Expr *value, Type *type) {
    if (value->type->canonical == type->canonical)
        return value;
    if (is_invalid(value) || is_error(type))
        return error_expr(value->location);
    if (UNLIKELY(value->is_provisional))
        return convert(value->operand, type);
    Expr *result = is_number(value) ? convert_number(value, type->unqualified) : NULL;
    if (!result)
        result = new_unary(EXPR_CONVERT, type->unqualified, value);
    result->is_implicit = true;
    return result;
}

Type *promoted_type(const Expr *value) {
    Type *type = value_type(value);
    if (!is_integer(type) || type->kind == TYPE_BIT_INT)
        return type->flavour == FLAVOUR_STORAGE ? &basic_types[TYPE_FLOAT] : type;
    const Member *field = bit_field_of(value);
    unsigned width = field ? field->bit_width : type->width;
    if (width < INT_TYPE->width)
        return INT_TYPE;
    if (width < type->width)
        return type->is_unsigned ? UNSIGNED_TYPE : INT_TYPE;
    return type->tag ? &basic_types[type->kind] : type;
}

Expr *promote(Expr *value) {
    return convert(value, promoted_type(value));
}

Expr *promote_argument(Expr *value) {
    const Type *type = value->type;
    if (type->flavour == FLAVOUR_BIT_FIELD)
        return convert(value, integer_of_size(type->size, type->is_unsigned));
    bool is_float = type->kind == TYPE_FLOAT && type->flavour == FLAVOUR_STANDARD;
    return is_float || type->flavour == FLAVOUR_STORAGE ? convert(value, DOUBLE_TYPE)
                                                        : promote(value);
}

static Type *common_integer_type(Type *a, Type *b) {
    if (a->width != b->width)
        return a->width > b->width ? a : b;
    if (a->kind == TYPE_BIT_INT && b->kind == TYPE_BIT_INT)
        return a->is_unsigned ? a : b;
    Type *higher = type_rank(a) > type_rank(b) ||
                           (type_rank(a) == type_rank(b) && a->is_unsigned && !b->is_unsigned)
                       ? a
                       : b;
    bool needs_unsigned = !higher->is_unsigned && (a->is_unsigned || b->is_unsigned);
    return needs_unsigned ? twin_of(higher, true) : higher;
}

Type *common_type(Type *a, Type *b) {
    if (a->canonical == b->canonical)
        return a;
    if (is_complex(a) || is_complex(b))
        return complex_of(common_type(is_complex(a) ? a->base : a, is_complex(b) ? b->base : b));
    if (!is_floating(a) && !is_floating(b))
        return common_integer_type(a, b);
    if (a->kind != b->kind)
        return type_rank(a) > type_rank(b) ? a : b;
    // Of two names for one format, _Float64 beats double, which beats _Float32x.
    return a->flavour == FLAVOUR_INTERCHANGE || b->flavour == FLAVOUR_EXTENDED ? a : b;
}

Expr *report_mixed_radixes(const Expr *left, const Expr *right, Location location) {
    error_at(location, "cannot mix %s and %s: cast one, so that both are decimal or neither is",
             quote_type(value_type(left)), quote_type(value_type(right)));
    return error_expr(location);
}

Expr *to_condition(Expr *expr) {
    expr = unrounded(rvalue(expr));
    if (is_invalid(expr))
        return expr;
    if (!is_scalar(expr->type)) {
        error_in(expr->range, "a condition must be a number or a pointer, not %s",
                 quote_type(expr->type));
        return error_expr(expr->location);
    }
    if (has_optional_warnings() && !expr_kind_is(expr->kind, COMPARES | SHORT_CIRCUITS))
        check_condition(expr);
    return is_complex(expr->type) ? convert(expr, BOOL_TYPE) : expr;
}

bool require_integer_constant(Expr *expr, const char *what, Bits *value) {
    expr = rvalue(expr);
    if (is_invalid(expr))
        return false;
    if (!is_integer(expr->type)) {
        error_in(expr->range, "%s must be an integer, not %s", what, quote_type(expr->type));
        return false;
    }
    if (!evaluate_integer(expr, value)) {
        error_in(expr->range, "%s must be a constant", what);
        explain_const_variable(expr);
        return false;
    }
    if (expr->kind != EXPR_INTEGER || expr->is_irregular)
        pedantic_at(expr->range.start, "%s is not an integer constant expression", what);
    else if (expr->has_overflowed)
        pedantic_at(expr->range.start, "overflow in a constant expression");
    return true;
}

// GNU C makes a union from a value of any of its members' types.
static Expr *cast_to_union(Type *type, Expr *value, Location location) {
    for (Member *member = type->tag->members; member; member = member->next) {
        if (unqualified_types_are_compatible(member->type, value->type)) {
            note_extension(location, "casts to a union type");
            Expr *result = build_union_value(type, member, value);
            result->is_lvalue = false;
            return result;
        }
    }
    error_in(value->range, "%s has no member of type %s", quote_type(type),
             quote_type(value->type));
    return error_expr(location);
}

static bool can_cast_scalar(const Type *to, const Expr *value) {
    const Type *from = value->type;
    if (to->flavour == FLAVOUR_NULLPTR)
        return is_null_pointer_constant(value);
    if (from->flavour == FLAVOUR_NULLPTR)
        return is_pointer(to) || to->kind == TYPE_BOOL;
    if (is_pointer(to) || is_pointer(from))
        return (is_pointer(to) || is_integer(to)) && (is_pointer(from) || is_integer(from));
    return is_scalar(to) && is_scalar(from);
}

static void check_pointer_cast(const Type *to, const Expr *value, Location location) {
    const Type *from = value->type;
    if (is_pointer(to) && is_pointer(from)) {
        if (is_function(to->base) != is_function(from->base) && !is_null_pointer_constant(value))
            note_extension(location, "casts between pointers to functions and to objects");
    } else if (to->size == from->size || to->kind == TYPE_BOOL) {
        return;
    } else if (is_pointer(from)) {
        warning_at(WARNING_POINTER_TO_INT_CAST, location,
                   "cast from pointer to integer of different size");
    } else if (is_pointer(to) && value->kind != EXPR_INTEGER && !is_enum(from) &&
               from->kind != TYPE_BOOL) {
        warning_at(WARNING_INT_TO_POINTER_CAST, location,
                   "cast to pointer from integer of different size");
    }
}

Expr *build_cast(Type *type, Expr *operand, Location location) {
    type = type->unqualified;
    operand = is_void(type) && is_void(operand->type) ? operand : rvalue(operand);
    Type *from = operand->type;
    if (is_error(type) || is_error(from))
        return error_expr(location);
    if (is_void(type))
        return new_unary(EXPR_CONVERT, type, operand);
    if (are_compatible_records(type, from)) {
        note_extension(location, "casts to a struct or union type");
        return new_sequence(new_integer(INT_TYPE, 0, location), operand); // which is no lvalue
    }
    if (type->kind == TYPE_UNION && type->is_complete)
        return cast_to_union(type, operand, location);
    if ((is_vector(type) || is_vector(from)) && type->size == from->size &&
        (is_vector(type) || is_integer(type)) && (is_vector(from) || is_integer(from)))
        return new_unary(EXPR_REINTERPRET, type, operand);
    if (!type->is_complete || !can_cast_scalar(type, operand)) {
        error_at(location, "cannot cast %s to %s", quote_type(value_type(operand)),
                 quote_type(type));
        return error_expr(location);
    }
    check_pointer_cast(type, operand, location);
    if (has_optional_warnings())
        check_cast(type, operand, location);
    if (operand->is_provisional && operand->is_exact && type->kind == TYPE_FLOAT)
        return with_excess_precision(operand->operand, type); // see build_unrounded_magnitude
    operand = unrounded(operand);
    Expr *result = is_number(operand) ? convert_number(operand, type) : NULL;
    return result ? result : new_unary(EXPR_CONVERT, type, operand);
}
