// The conditional operator, whose type depends on both of its arms (C17 6.5.15).
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/warnings/warnings.h"

static Type *type_of_pointers(const Expr *then, const Expr *otherwise, Location location) {
    if (is_null_pointer_constant(otherwise) && then->type->flavour != FLAVOUR_NULLPTR)
        return value_type(then);
    if (is_null_pointer_constant(then))
        return value_type(otherwise);
    Type *a = then->type->base, *b = otherwise->type->base, *target = VOID_TYPE;
    unsigned qualifiers = a->qualifiers | b->qualifiers;
    if (is_reversed(a) != is_reversed(b)) {
        if (!is_void(a) && !is_void(b))
            warning_at(WARNING_SCALAR_STORAGE_ORDER, location,
                       "these pointers differ in byte order");
        qualifiers &= ~QUALIFIER_REVERSED;
        a = in_native_order(a);
        b = in_native_order(b);
    }
    if (space_of(a) != space_of(b)) {
        error_at(location, "these pointers point into different address spaces");
        qualifiers = 0;
    } else if (unqualified_types_are_compatible(a, b)) {
        note_array_qualifiers(a, b, location);
        target = composite_type(a, b);
    } else if (!is_void(a) && !is_void(b)) {
        warning_at(WARNING_CONSTRAINT, location,
                   "pointer type mismatch in conditional expression: %s and %s",
                   quote_type(value_type(then)), quote_type(value_type(otherwise)));
        qualifiers = 0;
    } else if (is_function(a) || is_function(b)) {
        note_extension(location, "a choice between 'void *' and a pointer to a function");
    }
    return pointer_to(
        add_qualifiers(target, is_void(target) ? qualifiers & ~QUALIFIER_ATOMIC : qualifiers));
}

// NULL if the arms do not go together.
static Type *type_of_arms(const Expr *then, const Expr *otherwise, Location location) {
    Type *a = value_type(then), *b = value_type(otherwise);
    if (is_arithmetic(a) && is_arithmetic(b)) {
        Type *common = common_type(promoted_type(then), promoted_type(otherwise));
        return is_complex_bit_int(common) ? NULL : common;
    }
    if (is_void(a) || is_void(b)) {
        if (!is_void(a) || !is_void(b))
            note_extension(location, "a conditional expression with only one void side");
        return VOID_TYPE;
    }
    if (a->canonical == b->canonical || are_compatible_records(a, b))
        return a;
    if (is_pointer(a) && is_pointer(b))
        return type_of_pointers(then, otherwise, location);
    if ((is_pointer(a) && is_integer(b)) || (is_integer(a) && is_pointer(b))) {
        if (!is_null_pointer_constant(is_pointer(a) ? otherwise : then))
            warning_at(WARNING_CONSTRAINT, location,
                       "pointer/integer type mismatch in conditional expression: %s and %s",
                       quote_type(a), quote_type(b));
        return is_pointer(a) ? a : b;
    }
    return is_vector(a) && types_are_compatible(a, b) ? a : NULL;
}

static Expr *arm_value(Expr *arm) {
    return is_void(arm->type) ? arm : rvalue(arm);
}

static Expr *fold_choice(const Expr *condition, const Expr *chosen, const Expr *other) {
    Expr *result = folded_from(chosen, chosen->type, chosen->value);
    result->is_irregular |= condition->is_irregular || !is_integer(condition->type) ||
                            !is_constant_in_form(as_written(other));
    return result;
}

static bool is_exact_in(const Type *type, const Expr *arm) {
    return arm->type->canonical == type->canonical && !arm->is_provisional;
}

Expr *build_conditional(Expr *condition, Expr *then, Expr *otherwise, Location location) {
    if (!then) { // the first operand is evaluated once, and serves twice
        then = condition = rvalue(condition);
        if (expr_kind_is(condition->kind, COMPARES | SHORT_CIRCUITS))
            warning_at(WARNING_PARENTHESES, location,
                       "the middle of this '?:' is left out, and is always 1");
        if (!is_invalid(condition) && !is_number(condition) && unit.function) {
            Expr *saved = NULL;
            then = save_value(promote(unrounded(condition)), &saved);
            if (condition->is_provisional)
                then = with_excess_precision(then, condition->type);
            condition = saved;
            condition->is_parenthesized = true;
        }
    }
    condition = to_condition(condition);
    then = arm_value(then);
    otherwise = arm_value(otherwise);
    if (is_invalid(condition) || is_invalid(then) || is_invalid(otherwise))
        return error_expr(location);
    if (mixes_radixes(then->type, otherwise->type) && is_arithmetic(then->type) &&
        is_arithmetic(otherwise->type))
        return report_mixed_radixes(then, otherwise, location);
    Type *type = type_of_arms(then, otherwise, location);
    if (!type) {
        error_at(location, "type mismatch in conditional expression: %s and %s",
                 quote_type(value_type(then)), quote_type(value_type(otherwise)));
        return error_expr(location);
    }
    if (evaluation_type(type) != type &&
        !(is_exact_in(type, then) && is_exact_in(type, otherwise))) {
        then = convert(round_integer_operand(then, type), evaluation_type(type));
        otherwise = convert(round_integer_operand(otherwise, type), evaluation_type(type));
        return with_excess_precision(build_conditional(condition, then, otherwise, location), type);
    }
    if (!is_number(condition))
        check_arms(then, otherwise, type, location);
    if (is_scalar(type) || is_void(type)) {
        then = convert(then, type);
        otherwise = convert(otherwise, type);
    }
    if (is_number(condition)) {
        bool is_true = !is_zero(condition->value, condition->type);
        if (is_number(is_true ? then : otherwise))
            return fold_choice(condition, is_true ? then : otherwise, is_true ? otherwise : then);
    }
    Expr *result = new_expr(EXPR_CONDITIONAL, type, location);
    result->has_effects = condition->has_effects || then->has_effects || otherwise->has_effects;
    result->condition = condition;
    result->then = then;
    result->otherwise = otherwise;
    return result;
}
