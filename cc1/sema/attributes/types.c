// The attributes that make another type of a type: mode, vector_size, aligned, may_alias, noreturn,
// and alloc_size.
#include "cc1/sema/attributes/attribute.h"
#include "cc1/sema/unit.h"

enum { LARGEST_VECTOR = 1 << 16 };

enum { POINTER_SIZED = UINT8_MAX };

// gcc's names for the ways in which a machine holds a value.
static const struct Mode {
    const char *name;
    uint8_t integer_size;
    uint8_t floating; // a TypeKind, if it is no integer
    bool is_complex, is_x86;
} modes[] = {
    {"QI", .integer_size = 1},
    {"HI", .integer_size = 2},
    {"SI", .integer_size = 4},
    {"DI", .integer_size = 8},
    {"TI", .integer_size = 16},
    {"byte", .integer_size = 1},
    {"word", .integer_size = POINTER_SIZED},
    {"pointer", .integer_size = POINTER_SIZED},
    {"unwind_word", .integer_size = POINTER_SIZED},
    {"libgcc_shift_count", .integer_size = POINTER_SIZED},
    {"libgcc_cmp_return", .integer_size = POINTER_SIZED, .is_x86 = true},
    {"HF", .floating = TYPE_FLOAT16},
    {"SF", .floating = TYPE_FLOAT},
    {"DF", .floating = TYPE_DOUBLE},
    {"XF", .floating = TYPE_LONG_DOUBLE, .is_x86 = true},
    {"TF", .floating = TYPE_FLOAT128},
    {"SD", .floating = TYPE_DECIMAL32},
    {"DD", .floating = TYPE_DECIMAL64},
    {"TD", .floating = TYPE_DECIMAL128},
    {"HC", .floating = TYPE_FLOAT16, .is_complex = true},
    {"SC", .floating = TYPE_FLOAT, .is_complex = true},
    {"DC", .floating = TYPE_DOUBLE, .is_complex = true},
    {"XC", .floating = TYPE_LONG_DOUBLE, .is_complex = true, .is_x86 = true},
    {"TC", .floating = TYPE_FLOAT128, .is_complex = true},
};

// The real type of a mode, which is signed; or NULL if the target has none.
static Type *type_of_mode(const struct Mode *mode) {
    if (mode->is_x86 && !target_is_x86(options.target))
        return NULL;
    if (mode->integer_size == POINTER_SIZED)
        return PTRDIFF_TYPE;
    if (mode->floating == TYPE_FLOAT128 &&
        options.target->long_double_format == LONG_DOUBLE_BINARY128)
        return &basic_types[TYPE_LONG_DOUBLE];
    Type *type =
        mode->floating ? &basic_types[mode->floating] : integer_of_size(mode->integer_size, false);
    return type && type->size && type->kind != TYPE_BIT_INT ? type : NULL;
}

// The name of a vector's mode is V, the number of elements, and their mode: V4SI.
static Type *apply_mode(Type *type, const Attribute *attribute) {
    Text word = bare_word(attribute->word), element = word;
    uint64_t length = 0;
    if (word.bytes[0] == 'V') {
        char *rest;
        length = strtoul(word.bytes + 1, &rest, 10);
        element = (Text){rest, word.length - (rest - word.bytes)};
    }
    const struct Mode *mode = modes, *end = modes + COUNT_OF(modes);
    while (mode < end && !text_is(element, mode->name))
        mode++;
    Type *result = mode < end ? type_of_mode(mode) : NULL;
    if (!result || (word.bytes[0] == 'V' &&
                    (!is_power_of_two(length) || length > LARGEST_VECTOR || is_decimal(result)))) {
        error_at(attribute->location, "the mode '%.*s' is not supported", TEXT_ARGUMENTS(word));
        return ERROR_TYPE;
    }
    if (is_pointer(type) && result == PTRDIFF_TYPE)
        return type;
    if (!is_arithmetic(type) || is_integer(type) != is_integer(result) ||
        is_complex(type) != mode->is_complex) {
        error_at(attribute->location, "the mode '%.*s' does not suit %s", TEXT_ARGUMENTS(word),
                 quote_type(type));
        return ERROR_TYPE;
    }
    if (mode->is_complex)
        result = complex_of(result);
    else if (type->is_unsigned)
        result = twin_of(result, true);
    return add_qualifiers(length ? vector_of(result, length) : result, type->qualifiers);
}

static Type *apply_vector_size(Type *type, const Attribute *attribute) {
    uint64_t size = integer_argument(attribute, 0, type->size);
    if (!is_real(type) || type->kind == TYPE_BOOL || type->kind == TYPE_BIT_INT ||
        is_decimal(type) || !type->is_complete)
        error_at(attribute->location, "there are no vectors of %s", quote_type(type));
    else if (!is_power_of_two(size) || size < type->size || size > LARGEST_VECTOR)
        error_at(attribute->location, "a vector's size must be a power of 2, from %lu to %d",
                 type->size, LARGEST_VECTOR);
    else
        return add_qualifiers(vector_of(type, size / type->size), type->qualifiers);
    return ERROR_TYPE;
}

Type *apply_to_base_type(Type *type, const Attribute *list, bool has_derivations) {
    for (const Attribute *attribute = list; attribute; attribute = attribute->next) {
        if (attribute->id != ATTRIBUTE_MODE || is_error(type))
            continue;
        if (!has_derivations)
            type = apply_mode(type, attribute);
        else // the mode is not the base's, and only a pointer's own can be right
            apply_mode(pointer_to(type), attribute);
    }
    for (const Attribute *attribute = list; attribute; attribute = attribute->next)
        if (attribute->id == ATTRIBUTE_VECTOR_SIZE && !is_error(type))
            type = apply_vector_size(type, attribute);
    return type;
}

Type *apply_no_return(Type *type, const Attribute *list) {
    Type *function = is_pointer(type) ? type->base : type;
    if (!is_function(function) || !lists_attribute(list, ATTRIBUTE_NORETURN))
        return type;
    function = new_variant(function);
    function->is_no_return = true;
    return is_pointer(type) ? add_qualifiers(pointer_to(function), type->qualifiers) : function;
}

static bool names_size_parameter(const Type *function, uint64_t number) {
    return number && number <= MIN(function->parameter_count, UINT8_MAX) &&
           is_integer(function->parameters[number - 1]) &&
           function->parameters[number - 1]->size <= SIZE_TYPE->size;
}

Type *apply_allocation_size(Type *type, const Attribute *list) {
    while (list && list->id != ATTRIBUTE_ALLOC_SIZE)
        list = list->next;
    Type *function = is_pointer(type) ? type->base : type;
    if (!list || !is_function(function) || !function->has_prototype)
        return type;
    uint64_t first = integer_argument(list, 0, 0), second = integer_argument(list, 1, 0);
    if (!is_pointer(function->base) || !names_size_parameter(function, first) ||
        (list->count > 1 && !names_size_parameter(function, second))) {
        warning_at(
            WARNING_ATTRIBUTES, list->location,
            "'alloc_size' is ignored: it needs a pointer result and the numbers of integer parameters");
        return type;
    }
    function = new_variant(function);
    function->size_parameters[0] = first;
    function->size_parameters[1] = second;
    return is_pointer(type) ? add_qualifiers(pointer_to(function), type->qualifiers) : function;
}

Type *apply_to_named_type(Type *type, const Attribute *list) {
    uint32_t alignment = requested_alignment(list);
    bool may_alias = lists_attribute(list, ATTRIBUTE_MAY_ALIAS);
    if (type->kind == TYPE_UNION && lists_attribute(list, ATTRIBUTE_TRANSPARENT_UNION))
        type->tag->is_transparent = type->tag->members != NULL;
    if ((!alignment && !may_alias) || is_error(type))
        return type;
    type = new_variant(type);
    type->alignment = alignment ? alignment : type->alignment;
    type->may_alias |= may_alias;
    return type;
}
