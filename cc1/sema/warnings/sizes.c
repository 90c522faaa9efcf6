// Warnings about sizeof and lengths: the size of a pointer where that of an array was meant, and a
// number of elements where one of bytes was.
#include "cc1/sema/warnings/forms.h"
#include "cc1/sema/warnings/warnings.h"

// What sizeof was applied to, or NULL if this is no sizeof.
static const Type *measured_type(const Expr *size) {
    if (size->kind != EXPR_INTEGER)
        return NULL;
    return size->origin == OF_SIZE_OF_TYPE      ? size->origin_type
           : size->origin == OF_SIZE_OF_OPERAND ? size->measured->type
                                                : NULL;
}

void check_size_division(const Expr *left, const Expr *right, Location location) {
    const Type *whole = measured_type(left), *part = measured_type(right);
    if (!whole || !part)
        return;
    bool is_parameter = left->origin == OF_SIZE_OF_OPERAND && left->measured->kind == EXPR_SYMBOL &&
                        left->measured->symbol->is_array_parameter;
    if (is_pointer(whole) && !is_parameter && unqualified_types_are_compatible(whole->base, part)) {
        if (warning_at(WARNING_SIZEOF_POINTER_DIV, location,
                       "this divides the size of the pointer %s, so it does not count elements",
                       quote_type(whole)))
            note_in(left->range,
                    "a pointer does not know its array's length; keep that in a variable");
    } else if (is_array(whole) && !is_array(whole->base) && !type_is(whole->base, CHARACTER_KIND) &&
               whole->base->size != part->size && !right->is_parenthesized) {
        if (warning_at(WARNING_SIZEOF_ARRAY_DIV, location,
                       "this does not count the elements, which have type %s and not %s",
                       quote_type(whole->base), quote_type(part)))
            note_in(right->range, "if it is meant, put parentheses around this 'sizeof'");
    }
}

// The library's functions that take a length, and where: a bit for each pointer that it measures.
static const struct LengthTaker {
    BuiltinId id;
    uint8_t length, pointers;
    bool copies_string;
} length_takers[] = {
    {BUILTIN_MEMSET, 2, 1, false},      {BUILTIN_MEMCPY, 2, 3, false},
    {BUILTIN_MEMMOVE, 2, 3, false},     {BUILTIN_MEMCMP, 2, 3, false},
    {BUILTIN_BCOPY, 2, 3, false},       {BUILTIN_BCMP, 2, 3, false},
    {BUILTIN_BZERO, 1, 1, false},       {BUILTIN_STRNCPY, 2, 3, true},
    {BUILTIN_STRNCAT, 2, 3, true},      {BUILTIN_STPNCPY, 2, 3, true},
    {BUILTIN_STRNCMP, 2, 3, false},     {BUILTIN_STRNDUP, 1, 1, false},
    {BUILTIN_SNPRINTF, 1, 1, false},    {BUILTIN_VSNPRINTF, 1, 1, false},
    {BUILTIN_MEMSET_CHK, 2, 1, false},  {BUILTIN_MEMCPY_CHK, 2, 3, false},
    {BUILTIN_MEMMOVE_CHK, 2, 3, false}, {BUILTIN_MEMCHR, 2, 1, false},
    {BUILTIN_STRNCASECMP, 2, 3, false},
};

static bool check_measured_pointer(const Expr *pointer, const Expr *length) {
    const Type *measured = measured_type(length);
    if (!is_pointer(measured) || !is_pointer(pointer->type))
        return false;
    bool is_itself = length->origin == OF_SIZE_OF_OPERAND && are_alike(pointer, length->measured);
    bool is_its_type = unqualified_types_are_compatible(pointer->type, measured) &&
                       !is_void(measured->base) && !type_is(measured->base, CHARACTER_KIND);
    if ((!is_itself && !is_its_type) ||
        !warning_in(WARNING_SIZEOF_POINTER_MEMACCESS, length->range,
                    "this is the size of the pointer %s, and not of what it points to",
                    quote_type(measured)))
        return false;
    if (pointer->kind == EXPR_ADDRESS)
        note_in(length->range, "remove the '&'");
    else if (is_record(measured->base))
        note_in(length->range, "measure %s, as in 'sizeof *p'", quote_type(measured->base));
    else
        note_in(length->range, "give the length in bytes, as in 'count * sizeof *p'");
    return true;
}

static void check_measured_source(const Expr *destination, const Expr *source, const Expr *length) {
    if (length->origin == OF_SIZE_OF_OPERAND && is_array(source->type) &&
        source->kind == EXPR_SYMBOL && are_alike(source, length->measured) &&
        is_array(destination->type) && destination->type->size &&
        destination->type->size < source->type->size)
        warning_in(WARNING_SIZEOF_POINTER_MEMACCESS, length->range,
                   "this is the size of the source, but the destination is smaller");
}

static void check_memset(const Expr *destination, const Expr *value, const Expr *length) {
    const Type *array = destination->type;
    if (length->kind != EXPR_INTEGER)
        return;
    if (!length->value.low) {
        if (is_literal(length) && !length->is_parenthesized &&
            !(is_number(value) && !value->value.low) &&
            warning_is_enabled(WARNING_MEMSET_TRANSPOSED_ARGS) && !is_from_macro(length->location))
            warning_in(WARNING_MEMSET_TRANSPOSED_ARGS, length->range,
                       "this memset sets no bytes; the value goes before the length");
    } else if (is_array(array) && array->size && array->base->size > 1 && array->length > 1 &&
               length->value.low == array->length &&
               warning_in(WARNING_MEMSET_ELT_SIZE, length->range,
                          "this is the number of elements, but memset counts bytes")) {
        note_in(length->range, "the array has %lu bytes, which 'sizeof' would give", array->size);
    }
}

void check_length_argument(const Symbol *function, Expr *const *unconverted, uint32_t count) {
    const struct LengthTaker *taker = length_takers, *end = taker + COUNT_OF(length_takers);
    while (taker < end && taker->id != function->builtin)
        taker++;
    if (taker == end || count <= taker->length)
        return;
    const Expr *length = unconverted[taker->length];
    if (taker->id == BUILTIN_MEMSET)
        check_memset(unconverted[0], unconverted[1], length);
    if (!measured_type(length) || !warning_is_enabled(WARNING_SIZEOF_POINTER_MEMACCESS))
        return;
    for (unsigned i = 0; taker->pointers >> i; i++)
        if (check_measured_pointer(unconverted[i], length))
            return;
    if (taker->copies_string)
        check_measured_source(unconverted[0], unconverted[1], length);
}
