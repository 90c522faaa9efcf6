#include "cc1/sema/warnings/warnings.h"

#include "cc1/sema/expressions/expression.h"

enum { DEEPEST_INSPECTION = 8 };

static bool is_comparison(ExprKind kind) {
    return expr_kind_is(kind, COMPARES);
}

// Constants.

// The place is the operator's, which in INT_MAX + 1 is the user's own.
void note_overflow(Expr *folded) {
    if (!folded->has_overflowed && may_run() &&
        settings_allow(unit.settings, MAY_ASSUME_NO_OVERFLOW))
        warning_at(WARNING_OVERFLOW, folded->location,
                   "integer overflow in an expression of type %s", quote_type(folded->type));
    folded->has_overflowed = true;
}

// Changing only the sign, as in `unsigned char c = -1`, is taken to be meant.
void check_constant_conversion(const Expr *number, const Type *type, unsigned width) {
    if (!is_integer(type) || type->kind == TYPE_BOOL || number->has_overflowed || !may_run())
        return;
    const Type *from = number->type;
    Bits result;
    if (is_floating(from)) {
        if (fold_conversion(number->value, from, type, &result) == OUTCOME_EXACT)
            return;
    } else {
        if (from->width <= width || integer_fits(number->value, from, width, true) ||
            integer_fits(number->value, from, width, false))
            return;
        result = wrap_integer(wide_of(number->value), width, type->is_unsigned);
    }
    Buffer values = {0};
    put_number(&values, number->value, from);
    put_string(&values, " to ");
    put_number(&values, result, type);
    warning_in(WARNING_OVERFLOW, number->range, "conversion to %s%s changes the value from %s",
               width < type->width ? "a bit-field of " : "", quote_type(type),
               buffer_string(&values));
    buffer_free(&values);
}

void check_shift_count(const Type *type, const Expr *count) {
    if (wide_of(count->value) < type->width || !may_run())
        return;
    if (is_negative_integer(count->value, count->type))
        warning_in(WARNING_SHIFT_COUNT_NEGATIVE, count->range, "the shift count is negative");
    else
        warning_in(WARNING_SHIFT_COUNT_OVERFLOW, count->range,
                   "the shift count is too large for the %u bits of %s", type->width,
                   quote_type(type));
}

// Signs.

// Errs towards false.
static bool may_be_negative(const Expr *expr, unsigned depth) {
    if (expr->type->is_unsigned || !is_integer(expr->type) || depth == DEEPEST_INSPECTION)
        return false;
    depth++;
    switch (expr->kind) {
    case EXPR_INTEGER: return is_negative_integer(expr->value, expr->type);
    case EXPR_CONVERT:
        return may_be_negative(expr->operand, depth) ||
               expr->operand->type->width >= expr->type->width;
    case EXPR_AND: return may_be_negative(expr->left, depth) && may_be_negative(expr->right, depth);
    case EXPR_REMAINDER:
    case EXPR_SHIFT_LEFT:
    case EXPR_SHIFT_RIGHT: return may_be_negative(expr->left, depth);
    case EXPR_ADD:
    case EXPR_MULTIPLY:
    case EXPR_DIVIDE:
    case EXPR_OR:
    case EXPR_XOR: return may_be_negative(expr->left, depth) || may_be_negative(expr->right, depth);
    case EXPR_COMMA:
    case EXPR_ASSIGN: return may_be_negative(expr->right, depth);
    case EXPR_CONDITIONAL:
        return may_be_negative(expr->then, depth) || may_be_negative(expr->otherwise, depth);
    case EXPR_CALL: return !called_function(expr) || !called_function(expr)->builtin;
    case EXPR_SYMBOL: return !expr->symbol->known_value;
    case EXPR_DEREFERENCE:
    case EXPR_MEMBER:
    case EXPR_MODIFY:
    case EXPR_NEGATE:
    case EXPR_SUBTRACT: return true;
    default: return false;
    }
}

// Whether an unsigned value is sure to have its top bit clear.
static bool is_small_unsigned(const Expr *expr) {
    if (expr->kind == EXPR_CONVERT && expr->operand->type->width < expr->type->width)
        return true;
    return expr->type->width < INT_TYPE->width || bit_field_of(expr);
}

void check_compared_signs(ExprKind kind, const Expr *left, const Expr *right, Location location) {
    if (left->type->is_unsigned == right->type->is_unsigned ||
        !warning_is_enabled(WARNING_SIGN_COMPARE) || !may_run())
        return;
    const Expr *signed_side = left->type->is_unsigned ? right : left;
    const Expr *unsigned_side = signed_side == left ? right : left;
    const Type *type = unsigned_side->type;
    if (!may_be_negative(signed_side, 0) || is_small_unsigned(unsigned_side) || is_enum(type) ||
        (is_number(left) && is_number(right)))
        return;
    if (expr_kind_is(kind, TESTS_EQUALITY) && is_number(unsigned_side) &&
        integer_fits(unsigned_side->value, type, type->width, false))
        return;
    warning_at(WARNING_SIGN_COMPARE, location,
               "comparison of integers of different signedness: %s and %s",
               quote_type(value_type(left)), quote_type(value_type(right)));
}

// Precedence.

// The operator at the top of an operand as it was written, or EXPR_ERROR.
static ExprKind bare_operator(const Expr *operand) {
    if (operand->is_parenthesized)
        return EXPR_ERROR;
    ExprKind kind = is_number(operand) ? operand->operation : operand->kind;
    return expr_kind_is(kind, CALCULATES | COMPARES | SHORT_CIRCUITS) ? kind : EXPR_ERROR;
}

// Whether readers are often wrong about `inner` binding more tightly than `outer`.
static bool is_misleading(ExprKind outer, ExprKind inner) {
    bool is_sum = inner == EXPR_ADD || inner == EXPR_SUBTRACT;
    switch (outer) {
    case EXPR_SHIFT_LEFT:
    case EXPR_SHIFT_RIGHT: return is_sum;
    case EXPR_OR: return is_sum || is_comparison(inner) || inner == EXPR_AND || inner == EXPR_XOR;
    case EXPR_XOR: return is_sum || is_comparison(inner) || inner == EXPR_AND;
    case EXPR_AND: return is_sum || is_comparison(inner);
    case EXPR_LOGICAL_OR: return inner == EXPR_LOGICAL_AND;
    default: return is_comparison(outer) && is_comparison(inner);
    }
}

static void check_operand(ExprKind outer, const Expr *operand) {
    ExprKind inner = bare_operator(operand);
    if (!inner || !is_misleading(outer, inner))
        return;
    if (expr_kind_is(outer, TESTS_ORDER))
        warning_in(
            WARNING_PARENTHESES, operand->range,
            "comparisons do not chain: this one gives 0 or 1, which is then compared; join them with '&&'");
    else
        warning_in(WARNING_PARENTHESES, operand->range,
                   "suggest parentheses around '%s' inside '%s', which binds less tightly",
                   operator_text(inner), operator_text(outer));
}

void check_precedence(ExprKind kind, const Expr *left, const Expr *right) {
    check_operand(kind, left);
    check_operand(kind, right);
}

// Addresses.

void check_condition(const Expr *condition) {
    if (condition->kind == EXPR_ASSIGN) {
        if (!condition->is_parenthesized &&
            warning_in(WARNING_PARENTHESES, condition->range,
                       "suggest parentheses around an assignment used as a condition"))
            note_at(condition->location, "to compare, write '=='");
        return;
    }
    const Expr *object = condition->operand;
    if (object->kind != EXPR_SYMBOL || !object->symbol->name ||
        object->symbol->attributes &
            (ATTRIBUTE_BIT(ATTRIBUTE_WEAK) | ATTRIBUTE_BIT(ATTRIBUTE_WEAKREF)) ||
        !warning_is_enabled(WARNING_ADDRESS) || is_from_macro(condition->location) ||
        macro_argument_byte(condition->location))
        return;
    if (warning_in(WARNING_ADDRESS, condition->range, "the address of '%s' is always true",
                   name_text(object->symbol->name)) &&
        is_function(object->type) && condition->is_implicit)
        note_in(condition->range, "to call the function, write '()' after it");
}

void check_address_comparison(const Expr *left, const Expr *right, Location location) {
    bool has_string =
        as_written(left)->kind == EXPR_STRING || as_written(right)->kind == EXPR_STRING;
    if (has_string && !is_number(left) && !is_number(right) && is_pointer(left->type) &&
        is_pointer(right->type) && !is_from_macro(location) &&
        warning_at(WARNING_ADDRESS, location,
                   "comparison with a string literal compares addresses"))
        note_at(location, "to compare the characters, use strcmp");
}

void check_returned_address(const Expr *value) {
    while (value->kind == EXPR_CONVERT || (value->kind == EXPR_ADD && is_pointer(value->type)))
        value = value->kind == EXPR_CONVERT ? value->operand : value->left;
    if (value->kind != EXPR_ADDRESS)
        return;
    const Expr *object = outermost_object(value->operand);
    if (object->kind == EXPR_DEREFERENCE)
        check_returned_address(object->operand);
    else if (object->kind == EXPR_SYMBOL && object->symbol->kind == SYMBOL_LOCAL &&
             object->symbol->name &&
             warning_in(WARNING_RETURN_LOCAL_ADDR, object->range,
                        "this returns the address of the local variable '%s'",
                        name_text(object->symbol->name)))
        note_at(object->symbol->location, "its storage ends when the function returns");
}

// Values that nothing uses.

void check_unused_value(const Expr *expr) {
    while (expr->kind == EXPR_COMMA)
        expr = expr->right;
    if (expr->kind == EXPR_ASSIGN || is_void(expr->type) || is_invalid(expr))
        return;
    const Symbol *function = called_function(expr);
    if (function && symbol_has(function, ATTRIBUTE_WARN_UNUSED_RESULT) && may_run())
        warning_in(WARNING_UNUSED_RESULT, expr->range, "the result of '%s' should not be ignored",
                   name_text(function->name));
    bool computes =
        expr_kind_is(expr->kind, CALCULATES | COMPARES) ||
        (expr->kind == EXPR_DEREFERENCE && !(expr->type->qualifiers & QUALIFIER_VOLATILE));
    if ((expr->has_effects && !computes) || expr->kind == EXPR_BUILTIN || unit.unevaluated ||
        !warning_is_enabled(WARNING_UNUSED_VALUE) || is_from_macro(expr->location))
        return;
    if (!warning_in(WARNING_UNUSED_VALUE, expr->range,
                    expr->has_effects ? "the value that this computes is not used"
                                      : "this expression has no effect"))
        return;
    if (expr->kind == EXPR_EQUAL && as_written(expr->left)->is_lvalue)
        note_at(expr->location, "to assign, write '='");
    else if (is_function(expr->type))
        note_in(expr->range, "to call the function, write '()' after it");
}

// Warnings about what an operand's type allows: its range, its precision, its qualifiers and its
// size.

// Comparisons.

static ExprKind mirrored(ExprKind kind) {
    switch (kind) {
    case EXPR_LESS: return EXPR_GREATER;
    case EXPR_GREATER: return EXPR_LESS;
    case EXPR_LESS_EQUAL: return EXPR_GREATER_EQUAL;
    case EXPR_GREATER_EQUAL: return EXPR_LESS_EQUAL;
    default: return kind;
    }
}

// Whether `x KIND bound` has one answer for every x from `least` to `most`, and if so which.
static bool is_foregone(ExprKind kind, int64_t least, int64_t most, int64_t bound, bool *answer) {
    switch (kind) {
    case EXPR_LESS:
    case EXPR_GREATER_EQUAL:
        *answer = (most < bound) == (kind == EXPR_LESS);
        return most < bound || least >= bound;
    case EXPR_GREATER:
    case EXPR_LESS_EQUAL:
        *answer = (least > bound) == (kind == EXPR_GREATER);
        return least > bound || most <= bound;
    default: *answer = kind == EXPR_NOT_EQUAL; return bound < least || bound > most;
    }
}

// A macro may serve types of many ranges, so what it compares is not judged.
static void check_range(ExprKind kind, const Expr *object, const Expr *number, const Type *common,
                        Location location) {
    const Type *type = object->type;
    if (!object->is_lvalue || !type_is(type, STANDARD_KIND) || is_enum(type) ||
        type->qualifiers & QUALIFIER_CONST || bit_field_of(object) ||
        !integer_fits(number->value, number->type, INT64_TYPE->width, false))
        return;
    int64_t bound = (int64_t)number->value.low;
    bool answer = kind == EXPR_GREATER_EQUAL;
    bool is_sure = type->is_unsigned && !bound && (answer || kind == EXPR_LESS);
    if (!is_sure && type->width < MIN(common->width, INT64_TYPE->width) &&
        (!common->is_unsigned || (type->is_unsigned && bound >= 0))) {
        int64_t most = ((int64_t)1 << (type->width - !type->is_unsigned)) - 1;
        is_sure = is_foregone(kind, type->is_unsigned ? 0 : -most - 1, most, bound, &answer);
    }
    if (is_sure && !is_from_macro(location))
        warning_at(WARNING_TYPE_LIMITS, location,
                   "this comparison is %s for every value of type %s", answer ? "true" : "false",
                   quote_type(value_type(object)));
}

void check_comparison(ExprKind kind, const Expr *left, const Expr *right, const Type *common,
                      Location location) {
    if (!may_run() || (is_number(left) && is_number(right)))
        return;
    if (!is_integer(common)) {
        if (expr_kind_is(kind, TESTS_EQUALITY) &&
            is_floating(is_complex(common) ? common->base : common))
            warning_at(WARNING_FLOAT_EQUAL, location,
                       "rounding may make '%s' on floating values give the wrong answer",
                       operator_text(kind));
    } else if (warning_is_enabled(WARNING_TYPE_LIMITS)) {
        if (right->kind == EXPR_INTEGER)
            check_range(kind, left, right, common, location);
        else if (left->kind == EXPR_INTEGER)
            check_range(mirrored(kind), right, left, common, location);
    }
}

void check_subscript_type(const Expr *index) {
    if (index->type->kind == TYPE_CHAR && !is_enum(index->type) && !is_number(index) &&
        !bit_field_of(index) &&
        warning_in(WARNING_CHAR_SUBSCRIPTS, index->range,
                   "this index has type 'char', so it may be negative"))
        note_in(index->range, "to index by a character, cast it to 'unsigned char'");
}

// Qualifiers.

void check_cast_qualifiers(const Type *to, const Type *from, Location location) {
    unsigned lost = 0;
    for (const Type *a = to, *b = from; is_pointer(a) && is_pointer(b); a = a->base, b = b->base)
        if (!is_array(b->base) && !is_function(b->base) && !is_function(a->base))
            lost |= b->base->qualifiers & ~a->base->qualifiers;
    if (lost & (QUALIFIER_CONST | QUALIFIER_VOLATILE))
        warning_at(WARNING_CAST_QUAL, location, "the cast from %s to %s discards '%s'",
                   quote_type(from), quote_type(to), lost & QUALIFIER_CONST ? "const" : "volatile");
}

// As in gcc, -Wwrite-strings makes a literal count as const, and the warning is the usual one.
void check_writable_string(const Expr *value, const Type *type) {
    if (is_pointer(type) && !(type->base->qualifiers & QUALIFIER_CONST) &&
        as_written(value)->kind == EXPR_STRING && warning_is_enabled(WARNING_WRITE_STRINGS))
        warning_in(WARNING_DISCARDED_QUALIFIERS, value->range,
                   "a string literal must not be changed, but %s would allow it", quote_type(type));
}

// Lengths.

static bool is_bare_number(const Expr *expr, uint64_t value) {
    return expr->kind == EXPR_INTEGER && !expr->is_folded && expr->value.low == value;
}

// Whether the length is `sizeof p` for this very pointer.
static bool is_measured_by(const Expr *pointer, const Expr *length) {
    pointer = as_written(pointer);
    return pointer->kind == EXPR_SYMBOL && pointer->symbol == unit.measured_pointer &&
           length->location == unit.measured_at && is_bare_number(length, pointer->type->size) &&
           pointer->type->base->size != pointer->type->size;
}

void check_length_argument(const Symbol *function, Expr *const *unconverted, uint32_t count) {
    enum { DESTINATION, SOURCE, LENGTH, COUNT };
    BuiltinId id = function->builtin;
    if (count != COUNT || (id != BUILTIN_MEMSET && id != BUILTIN_MEMCPY && id != BUILTIN_MEMMOVE &&
                           id != BUILTIN_MEMCMP && id != BUILTIN_STRNCPY && id != BUILTIN_STRNCAT &&
                           id != BUILTIN_STRNCMP))
        return;
    const Expr *length = unconverted[LENGTH];
    if (is_measured_by(unconverted[DESTINATION], length) ||
        is_measured_by(unconverted[SOURCE], length))
        warning_in(WARNING_SIZEOF_POINTER_MEMACCESS, length->range,
                   "this is the size of the pointer '%s', and not of what it points to",
                   name_text(unit.measured_pointer->name));
    else if (id == BUILTIN_MEMSET && is_bare_number(length, 0) &&
             length->range.end == length->range.start + 1 && !is_from_macro(length->location) &&
             !(is_number(unconverted[SOURCE]) && !unconverted[SOURCE]->value.low))
        warning_in(WARNING_MEMSET_TRANSPOSED_ARGS, length->range,
                   "this memset sets no bytes; the value goes before the length");
}
