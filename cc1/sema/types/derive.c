// The constraints on array and function types and on qualifiers (C17 6.7.3 and 6.7.6).
#include "cc1/sema/constants/constant.h"
#include "cc1/sema/declarations/declare.h"
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/messages/suggest.h"

static const char *shown(const Name *name) {
    return name ? name_text(name) : "<unnamed>";
}

Type *qualify(Type *type, unsigned qualifiers, Location location) {
    if (!qualifiers || is_error(type))
        return type;
    if (qualifiers & type->qualifiers)
        note_feature(C99, location, "repeating a qualifier");
    const Type *element = innermost_element(type);
    if ((qualifiers & QUALIFIER_RESTRICT) && (!is_pointer(element) || is_function(element->base))) {
        error_at(location, "'restrict' needs a pointer to an object, not %s", quote_type(type));
        qualifiers &= ~QUALIFIER_RESTRICT;
    }
    if ((qualifiers & QUALIFIER_ATOMIC) && (is_array(type) || is_function(type))) {
        error_at(location, "'_Atomic' cannot be applied to %s", quote_type(type));
        qualifiers &= ~QUALIFIER_ATOMIC;
    }
    unsigned all = qualifiers | type->qualifiers;
    if ((all & QUALIFIER_SPACES) == QUALIFIER_SPACES ||
        (all & QUALIFIER_SPACES && all & QUALIFIER_ATOMIC)) {
        error_at(location, "'__seg_fs' and '__seg_gs' can go neither together nor with '_Atomic'");
        return type;
    }
    if (!is_function(type))
        return add_qualifiers(type, qualifiers);
    note_extension(location, "qualified function types");
    return type;
}

static bool can_be_element(const Type *element, const Name *name, Location location) {
    if (is_function(element)) {
        error_at(location, "'%s' cannot be an array of functions; use pointers to them",
                 shown(name));
    } else if (is_array(element) && !element->is_complete) {
        error_at(location, "only the first dimension of the array '%s' may be left empty",
                 shown(name));
    } else if (!element->is_complete) {
        error_at(location, "the elements of the array '%s' have the incomplete type %s",
                 shown(name), quote_type(element));
        explain_incomplete_type(element);
    } else if (element->size % element->alignment) {
        error_at(location, "the elements of the array '%s' are aligned to more than their size",
                 shown(name));
    } else {
        if (element->tag && element->tag->has_flexible_member)
            note_extension(location, "an array of structs with a flexible array member");
        return !is_error(element);
    }
    return false;
}

// The size is worked out once, here, whatever later happens to the variables in the length.
static Type *with_hidden_size(Type *array, Expr *length, Location location) {
    Expr *size =
        compute(EXPR_MULTIPLY, SIZE_TYPE, length, size_of(array->base, location), location);
    array->size_variable = save_value(size, &unit.pending_sizes)->symbol;
    return array;
}

static Type *derive_variable_array(Type *element, Expr *length, const Name *name) {
    if (!unit.function && !unit.is_in_parameters && !unit.unevaluated) {
        error_in(length->range,
                 "the length of the array '%s' must be a constant outside a function", shown(name));
        explain_const_variable(length);
        return ERROR_TYPE;
    }
    note_feature(C99, length->range.start, "variable length arrays");
    if (!unit.extensions)
        warning_in(WARNING_VLA, length->range, "'%s' is a variable length array", shown(name));
    Type *array = variable_array_of(element);
    length = save_value(convert(length, SIZE_TYPE), &unit.pending_sizes);
    array->length_variable = length->symbol;
    length->symbol->is_array_length = true;
    return with_hidden_size(array, length, length->location);
}

Type *derive_array(Type *element, Expr *length, bool is_unspecified, const Name *name,
                   Location location) {
    if (!can_be_element(element, name, location))
        return ERROR_TYPE;
    if (!length && !is_unspecified)
        return incomplete_array_of(element);
    if (!length) { // a prototype's sizes are never worked out, so any will do
        Type *array = variable_array_of(element);
        array->length_variable = array->size_variable = new_hidden_variable(SIZE_TYPE, location);
        return array;
    }
    length = rvalue(length);
    Bits value;
    if (is_integer(length->type) && !evaluate_integer(length, &value))
        return derive_variable_array(element, length, name);
    if (!require_integer_constant(length, "the length of an array", &value))
        return ERROR_TYPE;
    if (is_negative_integer(value, length->type)) {
        error_in(length->range, "the length of the array '%s' is negative", shown(name));
        return ERROR_TYPE;
    }
    if (wide_of(value) > largest_object_size() / MAX(element->size, 1)) {
        error_in(length->range, "the array '%s' is too large", shown(name));
        return ERROR_TYPE;
    }
    if (!value.low)
        note_extension(length->range.start, "arrays of length zero");
    Type *array = array_of(element, value.low);
    if (!element->has_variable_size)
        return array;
    return with_hidden_size(array, new_integer(SIZE_TYPE, value.low, location), location);
}

Type *check_result_type(Type *result, const Name *name, Location location) {
    if (!is_array(result) && !is_function(result))
        return result->unqualified;
    error_at(location, "the function '%s' cannot return %s; return a pointer to it", shown(name),
             is_array(result) ? "an array" : "a function");
    return ERROR_TYPE;
}

Type *check_type_depth(Type *type, Location location) {
    if (type->depth <= DEEPEST_TYPE)
        return type;
    error_at(location, "with its typedefs written out, this type is more than %d levels deep",
             DEEPEST_TYPE);
    return ERROR_TYPE;
}
