// The unary and binary operators on numbers and pointers (C17 6.5.3 to 6.5.14).
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/messages/suggest.h"
#include "cc1/sema/warnings/warnings.h"

const char *operator_text(ExprKind kind) {
    static const char *const texts[] = {
        [EXPR_NEGATE] = "-",
        [EXPR_COMPLEMENT] = "~",
        [EXPR_NOT] = "!",
        [EXPR_ADD] = "+",
        [EXPR_SUBTRACT] = "-",
        [EXPR_MULTIPLY] = "*",
        [EXPR_DIVIDE] = "/",
        [EXPR_REMAINDER] = "%",
        [EXPR_AND] = "&",
        [EXPR_OR] = "|",
        [EXPR_XOR] = "^",
        [EXPR_SHIFT_LEFT] = "<<",
        [EXPR_SHIFT_RIGHT] = ">>",
        [EXPR_EQUAL] = "==",
        [EXPR_NOT_EQUAL] = "!=",
        [EXPR_LESS] = "<",
        [EXPR_GREATER] = ">",
        [EXPR_LESS_EQUAL] = "<=",
        [EXPR_GREATER_EQUAL] = ">=",
        [EXPR_LOGICAL_AND] = "&&",
        [EXPR_LOGICAL_OR] = "||",
    };
    return texts[kind];
}

static Expr *build_not(Expr *operand) {
    operand = to_condition(operand);
    if (is_invalid(operand))
        return operand;
    if (!is_number(operand))
        return new_unary(EXPR_NOT, INT_TYPE, operand);
    Expr *result =
        folded_from(operand, INT_TYPE, (Bits){is_zero(operand->value, operand->type), 0});
    result->operation = EXPR_NOT;
    result->is_irregular |= !is_integer(operand->type);
    return result;
}

static Expr *fold_unary(ExprKind kind, const Expr *operand) {
    Type *type = operand->type;
    Expr *result = folded_from(operand, type, operand->value);
    if (kind == EXPR_COMPLEMENT)
        result->value = fold_complement(type, operand->value);
    else if (kind == EXPR_NEGATE && fold_negation(type, operand->value, &result->value))
        note_overflow(result);
    return result;
}

Expr *build_unary_operator(ExprKind kind, Expr *operand, Location location) {
    if (kind == EXPR_NOT)
        return build_not(operand);
    operand = rvalue(operand);
    const Type *type = operand->type, *element = is_vector(type) ? type->base : type;
    if (is_error(type))
        return operand;
    if (!is_arithmetic(element) || (kind == EXPR_COMPLEMENT && is_floating(element))) {
        error_at(location, "invalid operand to unary '%s': %s", operator_text(kind),
                 quote_type(value_type(operand)));
        return error_expr(location);
    }
    if (kind == EXPR_COMPLEMENT && is_complex(type))
        note_extension(location, "'~' on complex numbers");
    if (kind == EXPR_COMPLEMENT)
        check_complement(operand, location);
    if (operand->is_provisional)
        return with_excess_precision(build_unary_operator(kind, operand->operand, location),
                                     operand->type);
    operand = promote(operand);
    if (is_number(operand))
        return fold_unary(kind, operand);
    return new_unary(kind == EXPR_ADD ? EXPR_CONVERT : kind, value_type(operand), operand);
}

Expr *invalid_operands(ExprKind kind, const Expr *left, const Expr *right, Location location) {
    error_at(location, "invalid operands to binary '%s': %s and %s", operator_text(kind),
             quote_type(value_type(left)), quote_type(value_type(right)));
    if (kind == EXPR_REMAINDER && is_real(left->type) && is_real(right->type))
        note_at(location, "'%%' takes integers; for floating values, use fmod");
    return error_expr(location);
}

// The bytes between one element and the next, as a long; NULL after an error.
static Expr *stride_of(const Expr *pointer, Location location) {
    const Type *element = pointer->type->base;
    if (is_void(element) || is_function(element)) {
        if (!unit.extensions)
            warning_at(WARNING_POINTER_ARITH, location,
                       "ISO C does not allow arithmetic on pointers to void or to functions");
    } else if (!element->is_complete) {
        error_in(pointer->range, "arithmetic on a pointer to the incomplete type %s",
                 quote_type(element));
        explain_incomplete_type(element);
        return NULL;
    }
    if (element->size_variable)
        return convert(size_of(element, location), PTRDIFF_TYPE);
    return new_number(PTRDIFF_TYPE, (Bits){element->size, 0}, location);
}

static bool is_one(const Expr *expr) {
    return expr->kind == EXPR_INTEGER && expr->value.low == 1;
}

static Expr *as_scaling(Expr *expr) {
    expr->is_scaling = true;
    return expr;
}

static Expr *offset_pointer(ExprKind kind, Expr *pointer, Expr *count, Location location) {
    Expr *stride = stride_of(pointer, location), *bytes = convert(count, PTRDIFF_TYPE);
    if (!stride)
        return error_expr(location);
    if (is_number(bytes) && is_number(stride)) // which may wrap without a warning
        bytes = folded_from(
            bytes, PTRDIFF_TYPE,
            wrap_integer(bytes->value.low * stride->value.low, PTRDIFF_TYPE->width, false));
    else if (!is_one(stride))
        bytes = as_scaling(new_binary(EXPR_MULTIPLY, PTRDIFF_TYPE, bytes, stride, location));
    return compute(kind, value_type(pointer), pointer, bytes, location);
}

// An atomic type is a type of its own, and no mere variant.
static bool point_to_one_type(const Expr *left, const Expr *right) {
    const Type *a = left->type->base, *b = right->type->base;
    return unqualified_types_are_compatible(a, b) &&
           !((a->qualifiers ^ b->qualifiers) & QUALIFIER_ATOMIC);
}

static Expr *subtract_pointers(Expr *left, Expr *right, Location location) {
    if (!point_to_one_type(left, right))
        return invalid_operands(EXPR_SUBTRACT, left, right, location);
    note_array_qualifiers(left->type->base, right->type->base, location);
    Expr *stride = stride_of(right->type->base->is_complete ? left : right, location);
    if (!stride)
        return error_expr(location);
    if (is_number(stride) && !stride->value.low) {
        error_at(location, "cannot subtract pointers to a type of size zero");
        return error_expr(location);
    }
    Expr *bytes = compute(EXPR_SUBTRACT, PTRDIFF_TYPE, convert(left, PTRDIFF_TYPE),
                          convert(right, PTRDIFF_TYPE), location);
    bytes->is_scaling = true;
    if (is_one(stride))
        return bytes;
    Expr *count = as_scaling(compute(EXPR_DIVIDE, PTRDIFF_TYPE, bytes, stride, location));
    count->is_exact = true;
    return count;
}

static void check_compared_pointers(ExprKind kind, const Expr *left, const Expr *right,
                                    Location location) {
    const Type *a = left->type->base, *b = right->type->base;
    bool is_equality = expr_kind_is(kind, TESTS_EQUALITY);
    if (point_to_one_type(left, right)) {
        note_array_qualifiers(a, b, location);
        if (!is_equality && is_function(a))
            note_extension(location, "ordered comparisons of pointers to functions");
    } else if (!is_equality || !(is_void(a) || is_void(b))) {
        warning_at(WARNING_CONSTRAINT, location, "comparison of distinct pointer types %s and %s",
                   quote_type(value_type(left)), quote_type(value_type(right)));
    } else if ((is_function(a) && !is_null_pointer_constant(right)) ||
               (is_function(b) && !is_null_pointer_constant(left))) {
        note_extension(location, "comparing 'void *' with a pointer to a function");
    }
}

static Expr *compare_pointers(ExprKind kind, Expr *left, Expr *right, Location location) {
    const Expr *pointer = is_pointer(left->type) ? left : right;
    const Expr *other = pointer == left ? right : left;
    bool has_nullptr =
        left->type->flavour == FLAVOUR_NULLPTR || right->type->flavour == FLAVOUR_NULLPTR;
    bool is_equality = expr_kind_is(kind, TESTS_EQUALITY);
    if ((has_nullptr && !is_equality) || !(is_pointer(other->type) || is_integer(other->type)))
        return invalid_operands(kind, left, right, location);
    if (is_pointer(other->type))
        check_compared_pointers(kind, left, right, location);
    else if (!is_null_pointer_constant(other))
        warning_at(WARNING_CONSTRAINT, location,
                   "comparison between pointer and integer: %s and %s",
                   quote_type(value_type(left)), quote_type(value_type(right)));
    else if (!is_equality)
        note_extension(location, "an ordered comparison of a pointer with zero");
    check_address_comparison(kind, left, right, location);
    if (is_integer(other->type)) {
        left = convert(left, pointer->type);
        right = convert(right, pointer->type);
    }
    return compute(kind, INT_TYPE, left, right, location);
}

static bool is_true_pointer(const Expr *expr) {
    return is_pointer(expr->type) && expr->type->flavour != FLAVOUR_NULLPTR;
}

static Expr *build_pointer_binary(ExprKind kind, Expr *left, Expr *right, Location location) {
    if (expr_kind_is(kind, COMPARES))
        return compare_pointers(kind, left, right, location);
    if ((kind == EXPR_ADD || kind == EXPR_SUBTRACT) && is_true_pointer(left) &&
        is_integer(right->type))
        return offset_pointer(kind, left, right, location);
    if (kind == EXPR_ADD && is_integer(left->type) && is_true_pointer(right))
        return offset_pointer(kind, right, left, location);
    if (kind == EXPR_SUBTRACT && is_true_pointer(left) && is_true_pointer(right))
        return subtract_pointers(left, right, location);
    return invalid_operands(kind, left, right, location);
}

static bool takes_operand(ExprKind kind, const Type *type) {
    if (expr_kind_is(kind, ONLY_INTEGERS))
        return is_integer(type);
    return expr_kind_is(kind, TESTS_ORDER) ? is_real(type) : is_arithmetic(type);
}

// A real operand stays real beside a complex one, which keeps the sign of a zero and spares work.
static Expr *convert_operand(Expr *operand, Type *common, bool may_stay_real) {
    bool stays_real = may_stay_real && is_complex(common) && !is_complex(operand->type);
    return convert(operand, stays_real ? common->base : common);
}

Expr *build_arithmetic(ExprKind kind, Expr *left, Expr *right, Location location) {
    if (!takes_operand(kind, left->type) || !takes_operand(kind, right->type)) {
        if (is_vector(left->type) || is_vector(right->type))
            return build_vector_binary(kind, left, right, location);
        if (is_pointer(left->type) || is_pointer(right->type))
            return build_pointer_binary(kind, left, right, location);
        return invalid_operands(kind, left, right, location);
    }
    if (kind == EXPR_SHIFT_LEFT || kind == EXPR_SHIFT_RIGHT) {
        left = promote(left);
        check_shift(kind, left, right, location);
        return compute(kind, value_type(left), left, convert(right, INT_TYPE), location);
    }
    if (mixes_radixes(left->type, right->type))
        return report_mixed_radixes(left, right, location);
    Type *common = common_type(promoted_type(left), promoted_type(right));
    if (is_complex_bit_int(common))
        return invalid_operands(kind, left, right, location);
    bool is_comparison = expr_kind_is(kind, COMPARES);
    if (is_comparison && has_optional_warnings())
        check_comparison(kind, left, right, common, location);
    if (!is_comparison || !is_integer(common)) {
        check_operand_conversion(left, common);
        check_operand_conversion(right, common);
    }
    if (!is_comparison && is_floating(common) &&
        (left->kind == EXPR_INTEGER || right->kind == EXPR_INTEGER))
        check_stored_value(left->kind == EXPR_INTEGER ? left : right, common); // as in 1 / 2 * x
    if (kind == EXPR_XOR)
        check_power(left, right, location);
    if (kind == EXPR_DIVIDE)
        check_size_division(left, right, location);
    if ((kind == EXPR_DIVIDE || kind == EXPR_REMAINDER) && right->kind == EXPR_INTEGER &&
        is_zero(right->value, right->type) && may_run())
        warning_at(WARNING_DIV_BY_ZERO, location, "division by zero");
    Type *evaluated = evaluation_type(common);
    if (UNLIKELY(evaluated != common)) {
        left = round_integer_operand(left, common);
        right = round_integer_operand(right, common);
    }
    left = convert_operand(left, evaluated, !is_comparison && kind != EXPR_DIVIDE);
    right = convert_operand(right, evaluated, !is_comparison);
    if (is_comparison)
        return compute(kind, INT_TYPE, left, right, location);
    return with_excess_precision(compute(kind, evaluated, left, right, location), common);
}

static Expr *build_logical(ExprKind kind, Expr *left, Expr *right, Location location) {
    left = to_condition(left);
    right = to_condition(right);
    if (is_invalid(left) || is_invalid(right))
        return error_expr(location);
    if (has_optional_warnings())
        check_logical_operands(kind, left, right, location);
    bool deciding_value = kind == EXPR_LOGICAL_OR;
    bool is_decided = is_number(left) && !is_zero(left->value, left->type) == deciding_value;
    if (!is_decided && !(is_number(left) && is_number(right)))
        return new_binary(kind, INT_TYPE, left, right, location);
    bool value = is_decided ? deciding_value : !is_zero(right->value, right->type);
    Expr *result = folded_from(left, INT_TYPE, (Bits){value, 0});
    result->operation = kind;
    result->range.end = right->range.end;
    result->is_irregular |= !is_integer(left->type) || !is_constant_in_form(right);
    return result;
}

Expr *build_binary_operator(ExprKind kind, Expr *left, Expr *right, Location location) {
    if (has_optional_warnings() && expr_kind_is(kind, ON_BITS | COMPARES | SHORT_CIRCUITS))
        check_precedence(kind, left, right);
    if (expr_kind_is(kind, SHORT_CIRCUITS))
        return build_logical(kind, left, right, location);
    left = rvalue(left);
    right = rvalue(right);
    if (is_invalid(left) || is_invalid(right))
        return error_expr(location);
    if (kind == EXPR_ADD && left->kind == EXPR_ADDRESS && is_integer(right->type))
        check_added_string(left, right, location);
    return build_arithmetic(kind, left, right, location);
}

Expr *build_comma(Expr *left, Expr *right, Location location) {
    check_unused_value(left);
    left = discard(left);
    if (!is_void(right->type))
        right = rvalue(right);
    if (is_invalid(left) || is_invalid(right))
        return error_expr(location);
    Expr *value = unrounded(right);
    Expr *comma = new_binary(EXPR_COMMA, value_type(value), left, value, location);
    return value == right ? comma : with_excess_precision(comma, right->type);
}
