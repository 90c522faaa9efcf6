// The attributes that make another type of a type: mode, vector_size, aligned, may_alias, noreturn,
// alloc_size, and the calling conventions.
#include "cc1/sema/attributes/attribute.h"
#include "cc1/sema/unit.h"

enum { LARGEST_VECTOR = 1 << 16 };

static const struct Mode {
    const char *name;
    TypeKind kind; // of an integer, the signed one
    bool is_complex;
} modes[] = {
    {"QI", TYPE_SIGNED_CHAR, false},   {"HI", TYPE_SHORT, false},
    {"SI", TYPE_INT, false},           {"DI", TYPE_LONG, false},
    {"TI", TYPE_INT128, false},        {"byte", TYPE_SIGNED_CHAR, false},
    {"word", TYPE_LONG, false},        {"pointer", TYPE_LONG, false},
    {"unwind_word", TYPE_LONG, false}, {"SF", TYPE_FLOAT, false},
    {"DF", TYPE_DOUBLE, false},        {"XF", TYPE_LONG_DOUBLE, false},
    {"TF", TYPE_FLOAT128, false},      {"SC", TYPE_FLOAT, true},
    {"DC", TYPE_DOUBLE, true},         {"XC", TYPE_LONG_DOUBLE, true},
    {"TC", TYPE_FLOAT128, true},
};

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
    if (mode == end ||
        (word.bytes[0] == 'V' && (!is_power_of_two(length) || length > LARGEST_VECTOR))) {
        error_at(attribute->location, "the mode '%.*s' is not supported", TEXT_ARGUMENTS(word));
        return ERROR_TYPE;
    }
    Type *result = &basic_types[mode->kind];
    if (is_pointer(type) && mode->kind == TYPE_LONG)
        return type;
    if (!is_arithmetic(type) || is_integer(type) != is_integer(result) ||
        is_complex(type) != mode->is_complex) {
        error_at(attribute->location, "the mode '%.*s' does not suit %s", TEXT_ARGUMENTS(word),
                 quote_type(type));
        return ERROR_TYPE;
    }
    result = mode->is_complex ? complex_of(result) : result + type->is_unsigned;
    return add_qualifiers(length ? vector_of(result, length) : result, type->qualifiers);
}

static Type *apply_vector_size(Type *type, const Attribute *attribute) {
    uint64_t size = integer_argument(attribute, 0, type->size);
    if (!is_real(type) || type->kind == TYPE_BOOL || type->kind == TYPE_BIT_INT ||
        !type->is_complete)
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

static bool lists(const Attribute *list, AttributeId id) {
    while (list && list->id != id)
        list = list->next;
    return list;
}

Type *apply_no_return(Type *type, const Attribute *list) {
    Type *function = is_pointer(type) ? type->base : type;
    if (!is_function(function) || !lists(list, ATTRIBUTE_NORETURN))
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

static Type *with_convention(Type *type, const Attribute *attribute) {
    Type *function = is_pointer(type) ? type->base : type;
    if (!is_function(function)) {
        if (!is_error(function))
            warning_at(
                WARNING_ATTRIBUTES, attribute->location,
                "the attribute '%s' is ignored, since %s is not a function or a pointer to one",
                attribute_name(attribute->id), quote_type(type));
        return type;
    }
    if (attribute->id == ATTRIBUTE_SYSV_ABI) {
        if (function->is_microsoft || lists(attribute, ATTRIBUTE_MS_ABI))
            error_at(attribute->location, "a function cannot be both 'ms_abi' and 'sysv_abi'");
        return type;
    }
    function = new_variant(function);
    function->canonical = function->unqualified = function;
    function->alias = NULL;
    function->is_microsoft = true;
    return is_pointer(type) ? add_qualifiers(pointer_to(function), type->qualifiers) : function;
}

Type *apply_convention(Type *type, const Attribute *list) {
    for (; list; list = list->next)
        if (attribute_is_convention(list->id))
            type = with_convention(type, list);
    return type;
}

Type *apply_to_named_type(Type *type, const Attribute *list) {
    uint32_t alignment = requested_alignment(list);
    bool may_alias = lists(list, ATTRIBUTE_MAY_ALIAS);
    if (type->kind == TYPE_UNION && lists(list, ATTRIBUTE_TRANSPARENT_UNION))
        type->tag->is_transparent = type->tag->members != NULL;
    if ((!alignment && !may_alias) || is_error(type))
        return type;
    type = new_variant(type);
    type->alignment = alignment ? alignment : type->alignment;
    type->may_alias |= may_alias;
    return type;
}
