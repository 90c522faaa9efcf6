// Making types. Those without parts exist once, so two are the same if their `canonical` pointers
// are; arrays, functions and vectors are made afresh each time, and compared part by part.
#include "cc1/sema/type.h"

#include "cc1/sema/types/basic.h"
#include "cc1/sema/unit.h"

enum { WIDEST_INTEGER = 128 };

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
    make_basic_types();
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
    unsigned size = 1;
    while (8 * size < width)
        size *= 2;
    unsigned alignment = MIN(size, INT64_TYPE->alignment);
    if (size > INT64_TYPE->size) {
        alignment = options.target->bit_int_unit;
        size = align_up((width + 7) / 8, alignment);
    }
    return unique_type((Type){.kind = TYPE_BIT_INT,
                              .flavour = flavour,
                              .width = width,
                              .is_unsigned = is_unsigned,
                              .size = size,
                              .alignment = alignment});
}

Type *nullptr_type(void) {
    Type model = *pointer_to(VOID_TYPE);
    model.flavour = FLAVOUR_NULLPTR;
    return unique_type(model);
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
    TypeShape shape = options.target->shapes[C_POINTER];
    Type *type = new_derived_type(TYPE_POINTER, base, shape.size, shape.alignment);
    type->width = 8 * shape.size;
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
    const Target *target = options.target;
    uint64_t alignment =
        target->limits_vector_alignment ? MIN(size, target->largest_alignment) : size;
    Type *type = new_derived_type(TYPE_VECTOR, element->unqualified, size, alignment);
    type->length = length;
    return type;
}

Type *function_returning(Type *result) {
    Type *type = new_derived_type(TYPE_FUNCTION, result, 1, 1);
    type->convention = default_convention(&options.file_settings.features);
    return type;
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
    memcpy(variant, type, offsetof(Type, pointer));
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

Type *in_native_order(Type *type) {
    return is_reversed(type)
               ? add_qualifiers(remove_qualifiers(type), type->qualifiers & ~QUALIFIER_REVERSED)
               : type;
}

Type *va_list_type(void) {
    if (made.va_list)
        return made.va_list;
    VaListForm form = options.target->va_list_form;
    if (form == VA_LIST_CHAR_POINTER || form == VA_LIST_VOID_POINTER)
        return pointer_to(form == VA_LIST_CHAR_POINTER ? CHAR_TYPE : VOID_TYPE);
    Type *record = new_tagged_type(TYPE_STRUCT, name_of(options.target->va_list_tag), 0);
    Member **link = &record->tag->members;
    for (const VaListField *field = options.target->va_list_fields; field->name; field++) {
        Type *type = field->type == C_POINTER
                         ? pointer_to(VOID_TYPE)
                         : chosen_integer((IntegerChoice){field->type, field->is_unsigned});
        *link = NEW_LASTING(Member);
        **link = (Member){.name = name_of(field->name),
                          .type = type,
                          .offset = align_up(record->size, type->alignment),
                          .alignment = type->alignment};
        record->size = (*link)->offset + type->size;
        record->alignment = MAX(record->alignment, type->alignment);
        link = &(*link)->next;
    }
    record->size = align_up(record->size, record->alignment);
    complete_tagged_type(record);
    return made.va_list = form == VA_LIST_ARRAY ? array_of(record, 1) : record;
}
