// Warnings about what an operand's type allows: its range, its precision, its qualifiers and its
// size.
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/warnings/suspicious.h"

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
