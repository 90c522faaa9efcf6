// Finding variables and their parts in the program's memory, and reading them.
#include "lib/runtime/checks/report/values.h"

DebugEntry plain_type_of(const DebugEntry *entry) {
    enum { MOST_LAYERS = 100 };
    DebugEntry type = referred_entry(entry, DW_AT_type);
    for (int i = 0; i < MOST_LAYERS; i++) {
        if (type.tag != DW_TAG_typedef && type.tag != DW_TAG_const_type &&
            type.tag != DW_TAG_volatile_type && type.tag != DW_TAG_restrict_type &&
            type.tag != DW_TAG_atomic_type)
            return type;
        type = referred_entry(&type, DW_AT_type);
    }
    return (DebugEntry){0};
}

// ---- Reading

Reading read_bytes(void *to, uintptr_t address, size_t size) {
    if (!read_memory(to, address, size) ||
        (memory_questions.is_forbidden && memory_questions.is_forbidden(address, size)))
        return READ_FORBIDDEN;
    return memory_questions.is_unset && memory_questions.is_unset(address, size) ? READ_UNSET
                                                                                 : READ_WELL;
}

bool is_signed_type(const DebugEntry *type) {
    DebugEntry base = type->tag == DW_TAG_enumeration_type ? plain_type_of(type) : *type;
    uint64_t encoding = number_of(&base, DW_AT_encoding);
    return encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
}

bool is_integer_type(const DebugEntry *type) {
    uint64_t encoding = number_of(type, DW_AT_encoding);
    return (type->tag == DW_TAG_enumeration_type || is_signed_type(type) ||
            encoding == DW_ATE_unsigned || encoding == DW_ATE_unsigned_char ||
            encoding == DW_ATE_boolean) &&
           number_of(type, DW_AT_byte_size) <= sizeof(int64_t);
}

Reading read_integer(const Object *object, int64_t *value) {
    uint64_t width =
        object->bit_count ? object->bit_count : 8 * number_of(&object->type, DW_AT_byte_size);
    uint64_t bits = 0, end = object->bit_offset + width;
    if (!width || end > 64)
        return READ_FORBIDDEN;
    Reading reading = read_bytes(&bits, object->address, (end + 7) / 8);
    bits <<= 64 - end;
    *value = is_signed_type(&object->type) ? (int64_t)bits >> (64 - width)
                                           : (int64_t)(bits >> (64 - width));
    return reading;
}

// ---- Variables

// The few expressions that mini writes for variables in memory. 0 for any other.
static uintptr_t evaluate_location(const Viewpoint *view, const Unit *unit, Reader expression) {
    uintptr_t address = 0;
    while (has_more(&expression)) {
        uint64_t operation = read_fixed(&expression, 1);
        if (operation == DW_OP_addr)
            address = unit->module->bias + read_fixed(&expression, unit->sizes.address_size);
        else if (operation == DW_OP_fbreg)
            address = view->frame_address + read_sleb(&expression);
        else if (operation - DW_OP_breg0 < REGISTER_COUNT)
            address = view->frame->registers[operation - DW_OP_breg0] + read_sleb(&expression);
        else if (operation == DW_OP_plus_uconst)
            address += read_uleb(&expression);
        else if (operation != DW_OP_deref || !read_memory(&address, address, sizeof address))
            return 0;
    }
    return address;
}

// A shared library's global variable may have been replaced by one in the executable.
Object variable_object(const Viewpoint *view, const DebugEntry *variable) {
    if (*variable->unit->module->path && number_of(variable, DW_AT_external))
        return (Object){0};
    uintptr_t address =
        evaluate_location(view, variable->unit, location_of(variable, view->address));
    return address ? (Object){.type = plain_type_of(variable), .address = address} : (Object){0};
}

// ---- Members

Object member_object(const Object *record, const DebugEntry *member) {
    uint64_t bit = number_of(member, DW_AT_data_bit_offset);
    return (Object){plain_type_of(member),
                    record->address + number_of(member, DW_AT_data_member_location) + bit / 8,
                    bit % 8, number_of(member, DW_AT_bit_size)};
}

Object member_named(const Object *record, Text name) {
    if (record->type.tag != DW_TAG_structure_type && record->type.tag != DW_TAG_union_type)
        return (Object){0};
    FOR_EACH_CHILD (member, &record->type) {
        const char *own = name_of(&member);
        if (own && !text_is(name, own))
            continue;
        Object object = member_object(record, &member);
        object = own ? object : member_named(&object, name);
        if (object.type.tag)
            return object;
    }
    return (Object){0};
}

// ---- Elements

// The length of a variable length array is in a hidden variable.
uint64_t element_count(const Viewpoint *view, const DebugEntry *array) {
    DebugEntry range = first_child(array), variable = referred_entry(&range, DW_AT_count);
    if (!variable.tag)
        return number_of(&range, DW_AT_count);
    Object length = variable_object(view, &variable);
    int64_t count;
    return length.type.tag && read_integer(&length, &count) == READ_WELL ? count : 0;
}

static uint64_t size_of(const Viewpoint *view, const DebugEntry *type) {
    if (type->tag != DW_TAG_array_type)
        return number_of(type, DW_AT_byte_size);
    DebugEntry element = plain_type_of(type);
    return element_count(view, type) * size_of(view, &element);
}

Object element_of(const Viewpoint *view, const Object *whole, int64_t index) {
    int64_t start = (int64_t)whole->address;
    bool is_there = whole->type.tag == DW_TAG_array_type
                        ? (uint64_t)index < element_count(view, &whole->type)
                        : whole->type.tag == DW_TAG_pointer_type &&
                              read_integer(whole, &start) == READ_WELL && start;
    DebugEntry type = plain_type_of(&whole->type);
    uint64_t size = is_there ? size_of(view, &type) : 0;
    return size ? (Object){.type = type, .address = start + index * size} : (Object){0};
}
