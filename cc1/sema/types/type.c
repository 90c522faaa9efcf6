// Making types. Those without parts exist once, so two are the same if their `canonical` pointers
// are; arrays, functions and vectors are made afresh each time, and compared part by part.
#include "cc1/sema/type.h"

#include "cc1/sema/unit.h"

enum { POINTER_SIZE = 8, WIDEST_INTEGER = 128 };

Type basic_types[TYPE_FLOAT128 + 1];

static const struct {
    const char *name;
    uint8_t size;
    bool is_unsigned;
} basics[] = {
    [TYPE_ERROR] = {"<error>", 1, false},
    [TYPE_VOID] = {"void", 1, false},
    [TYPE_BOOL] = {"_Bool", 1, true},
    [TYPE_CHAR] = {"char", 1, false},
    [TYPE_SIGNED_CHAR] = {"signed char", 1, false},
    [TYPE_UNSIGNED_CHAR] = {"unsigned char", 1, true},
    [TYPE_SHORT] = {"short", 2, false},
    [TYPE_UNSIGNED_SHORT] = {"unsigned short", 2, true},
    [TYPE_INT] = {"int", 4, false},
    [TYPE_UNSIGNED_INT] = {"unsigned int", 4, true},
    [TYPE_LONG] = {"long", 8, false},
    [TYPE_UNSIGNED_LONG] = {"unsigned long", 8, true},
    [TYPE_LONG_LONG] = {"long long", 8, false},
    [TYPE_UNSIGNED_LONG_LONG] = {"unsigned long long", 8, true},
    [TYPE_INT128] = {"__int128", 16, false},
    [TYPE_UNSIGNED_INT128] = {"unsigned __int128", 16, true},
    [TYPE_FLOAT] = {"float", 4, false},
    [TYPE_DOUBLE] = {"double", 8, false},
    [TYPE_LONG_DOUBLE] = {"long double", 16, false},
    [TYPE_FLOAT128] = {"_Float128", 16, false},
};

// The rarer types that exist once, each made when first asked for.
static struct {
    VECTOR(Type *) list;
    Type *va_list;
} made;

static Type *new_type(TypeKind kind, uint64_t size, uint32_t alignment) {
    Type *type = NEW_LASTING(Type);
    type->kind = kind;
    type->size = size;
    type->alignment = alignment;
    type->is_complete = true;
    type->canonical = type->unqualified = type;
    return type;
}

void types_initialize(void) {
    memset(&made, 0, sizeof made);
    for (TypeKind kind = TYPE_ERROR; kind <= TYPE_FLOAT128; kind++) {
        Type *type = &basic_types[kind];
        *type = (Type){.kind = kind, .canonical = type, .unqualified = type};
        type->size = type->alignment = basics[kind].size;
        type->is_unsigned = basics[kind].is_unsigned;
        type->is_complete = kind != TYPE_VOID;
        type->width = kind == TYPE_BOOL ? 1 : is_integer(type) ? 8 * type->size : 0;
    }
    CHAR_TYPE->is_unsigned = options.unsigned_char;
}

FloatingFormat floating_format(const Type *type) {
    switch (type->kind) {
    case TYPE_FLOAT: return FLOATING_BINARY32;
    case TYPE_DOUBLE: return FLOATING_BINARY64;
    case TYPE_LONG_DOUBLE: return FLOATING_EXTENDED;
    default: return FLOATING_BINARY128;
    }
}

const char *basic_type_name(const Type *type) {
    if (type->flavour == FLAVOUR_INTERCHANGE)
        return type->kind == TYPE_FLOAT ? "_Float32" : "_Float64";
    if (type->flavour == FLAVOUR_EXTENDED)
        return type->kind == TYPE_DOUBLE ? "_Float32x" : "_Float64x";
    return basics[type->kind].name;
}

// The one type that is like `model`.
static Type *unique_type(Type model) {
    for (size_t i = 0; i < made.list.count; i++) {
        Type *type = made.list.items[i];
        if (type->kind == model.kind && type->flavour == model.flavour &&
            type->width == model.width && type->is_unsigned == model.is_unsigned &&
            type->base == model.base)
            return type;
    }
    Type *type = new_type(model.kind, model.size, model.alignment);
    type->flavour = model.flavour;
    type->width = model.width;
    type->is_unsigned = model.is_unsigned;
    type->base = model.base;
    VECTOR_PUSH(made.list, type);
    return type;
}

Type *complex_of(Type *part) {
    part = is_enum(part) ? &basic_types[part->kind] : part->canonical;
    return unique_type((Type){
        .kind = TYPE_COMPLEX, .size = 2 * part->size, .alignment = part->alignment, .base = part});
}

Type *floating_type(TypeKind kind, Flavour flavour) {
    if (flavour == FLAVOUR_STANDARD)
        return &basic_types[kind];
    Type model = basic_types[kind];
    model.flavour = flavour;
    return unique_type(model);
}

Type *bit_int_type(unsigned width, bool is_unsigned, Flavour flavour) {
    assert(width <= WIDEST_INTEGER);
    unsigned size = 1;
    while (8 * size < width)
        size *= 2;
    return unique_type((Type){.kind = TYPE_BIT_INT,
                              .flavour = flavour,
                              .width = width,
                              .is_unsigned = is_unsigned,
                              .size = size,
                              .alignment = MIN(size, 8)});
}

Type *nullptr_type(void) {
    Type model = *pointer_to(VOID_TYPE);
    model.flavour = FLAVOUR_NULLPTR;
    return unique_type(model);
}

Type *integer_of_size(uint64_t size, bool is_unsigned) {
    for (TypeKind kind = TYPE_SIGNED_CHAR; kind <= TYPE_INT128; kind += 2)
        if (basic_types[kind].size == size)
            return &basic_types[kind + is_unsigned];
    return NULL;
}

static void deepen(Type *type, const Type *part) {
    if (type->depth <= part->depth)
        type->depth = MIN(part->depth, DEEPEST_TYPE) + 1;
}

static Type *new_derived_type(TypeKind kind, Type *base, uint64_t size, uint32_t alignment) {
    Type *type = new_type(kind, size, alignment);
    type->base = base;
    deepen(type, base);
    type->is_variably_modified = base->is_variably_modified;
    return type;
}

Type *make_pointer_type(Type *base) {
    if (is_error(base))
        return base;
    Type *type = new_derived_type(TYPE_POINTER, base, POINTER_SIZE, POINTER_SIZE);
    type->width = 8 * POINTER_SIZE;
    type->is_unsigned = true;
    return base->pointer = type;
}

Type *array_of(Type *element, uint64_t length) {
    Type *type = new_derived_type(TYPE_ARRAY, element, element->size * length, element->alignment);
    type->qualifiers = element->qualifiers;
    type->has_variable_size = element->has_variable_size;
    type->length = length;
    return type;
}

Type *incomplete_array_of(Type *element) {
    Type *type = array_of(element, 0);
    type->is_complete = type->has_variable_size = false;
    return type;
}

Type *variable_array_of(Type *element) {
    Type *type = array_of(element, 0);
    type->is_variably_modified = type->has_variable_size = type->has_variable_length = true;
    return type;
}

Type *vector_of(Type *element, uint64_t length) {
    uint64_t size = element->size * length;
    Type *type = new_derived_type(TYPE_VECTOR, element->unqualified, size, size);
    type->length = length;
    return type;
}

Type *function_returning(Type *result) {
    return new_derived_type(TYPE_FUNCTION, result, 1, 1);
}

void add_parameter_type(Type *function, Type *parameter) {
    function->parameters[function->parameter_count++] = parameter;
    deepen(function, parameter);
}

Type *new_tagged_type(TypeKind kind, Name *name, Location location) {
    Type *type = new_type(kind, 0, 1);
    type->is_complete = false;
    type->tag = NEW_LASTING(Tag);
    *type->tag = (Tag){.name = name, .type = type, .location = location};
    if (is_integer(type)) {
        type->tag->is_enum = type->is_unsigned = true;
        type->width = basic_types[kind].width;
    }
    return type;
}

// An atomic object that the processor can handle whole is aligned to its size.
static void align_if_atomic(Type *type) {
    if ((type->qualifiers & QUALIFIER_ATOMIC) && !is_array(type) && is_power_of_two(type->size) &&
        type->size <= WIDEST_INTEGER / 8)
        type->alignment = MAX(type->alignment, type->size);
}

void complete_tagged_type(Type *type) {
    for (Type *variant = type; variant; variant = variant->next_variant) {
        variant->kind = type->kind;
        variant->size = type->size;
        variant->width = type->width;
        variant->is_unsigned = type->is_unsigned;
        variant->alignment = MAX(variant->alignment, type->alignment);
        variant->may_alias |= type->may_alias;
        variant->is_variably_modified = type->is_variably_modified;
        variant->has_variable_size = type->has_variable_size;
        variant->size_variable = type->size_variable;
        variant->is_complete = true;
        align_if_atomic(variant);
    }
}

Type *new_variant(Type *type) {
    if (is_error(type))
        return type;
    Type *variant = NEW_LASTING(Type);
    *variant = *type;
    variant->pointer = variant->with_const = variant->next_variant = NULL;
    variant->lowered = variant->debug = NULL;
    if (type->unqualified == type)
        variant->unqualified = variant;
    if (type->tag && !type->is_complete) {
        variant->next_variant = type->canonical->next_variant;
        type->canonical->next_variant = variant;
    }
    return variant;
}

Type *add_qualifiers(Type *type, unsigned qualifiers) {
    qualifiers &= ~type->qualifiers;
    if (!qualifiers || is_error(type))
        return type;
    if (qualifiers == QUALIFIER_CONST && type->with_const)
        return type->with_const;
    Type *variant = new_variant(type);
    variant->qualifiers |= qualifiers;
    variant->unqualified = type->unqualified;
    if (is_array(type))
        variant->base = add_qualifiers(type->base, qualifiers);
    align_if_atomic(variant);
    if (qualifiers == QUALIFIER_CONST)
        type->with_const = variant;
    return variant;
}

Type *remove_qualifiers(Type *type) {
    if (!is_array(type) || !type->qualifiers)
        return type->unqualified;
    Type *variant = new_variant(type->canonical);
    variant->qualifiers = 0;
    variant->base = remove_qualifiers(type->base);
    return variant;
}

Type *va_list_type(void) {
    static const struct {
        const char *name;
        uint8_t offset;
        bool is_pointer;
    } fields[] = {{"gp_offset", 0, false},
                  {"fp_offset", 4, false},
                  {"overflow_arg_area", 8, true},
                  {"reg_save_area", 16, true}};
    if (made.va_list)
        return made.va_list;
    Type *record = new_tagged_type(TYPE_STRUCT, name_of("__va_list_tag"), 0);
    Member **link = &record->tag->members;
    for (size_t i = 0; i < COUNT_OF(fields); i++, link = &(*link)->next) {
        Type *type = fields[i].is_pointer ? pointer_to(VOID_TYPE) : UNSIGNED_TYPE;
        *link = NEW_LASTING(Member);
        **link = (Member){.name = name_of(fields[i].name),
                          .type = type,
                          .offset = fields[i].offset,
                          .alignment = type->alignment};
        record->size = fields[i].offset + type->size;
    }
    record->alignment = POINTER_SIZE;
    complete_tagged_type(record);
    return made.va_list = array_of(record, 1);
}
