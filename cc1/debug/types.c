// The entries that describe types.
//
// Only types that something refers to are described. A reference puts its type on a list, and the
// list is worked through at the end of the file, when every struct is as complete as it will be.
// A Type's `debug` points to the offset of its entry.
#include "cc1/debug/dwarf.h"

// The qualifiers that need entries of their own, above the typedef or the plain type. Those of an
// array are its elements'.
static unsigned added_qualifiers(const Type *type) {
    if (type->alias && !is_reversed(type))
        return type->qualifiers & ~type->alias->type->qualifiers & ~QUALIFIER_SPACES;
    return is_array(type) ? 0 : type->qualifiers & ~QUALIFIER_SPACES;
}

static Type *without_added_qualifiers(Type *type) {
    if (type->alias && !is_reversed(type))
        return type->alias->type;
    return is_array(type) ? type : type->canonical;
}

// Where the offset of the type's entry will be. NULL for void, which has none.
static const EntryOffset *request_entry(Dwarf *dwarf, Type *type) {
    if (!added_qualifiers(type))
        type = without_added_qualifiers(type);
    if (type != VOID_TYPE && !type->debug) {
        type->debug = ARENA_NEW(&dwarf->arena, EntryOffset);
        VECTOR_PUSH(dwarf->pending_types, type);
        VECTOR_PUSH(dwarf->marked_types, type);
    }
    return type->debug;
}

void add_type(Dwarf *dwarf, Type *type) {
    const EntryOffset *entry = request_entry(dwarf, type);
    if (entry)
        add_reference(dwarf, DW_AT_type, entry);
}

static void write_arithmetic(Dwarf *dwarf, const Type *type);

// One entry for each qualifier, each referring to the next. The order of bytes is a base type's.
static void write_qualified(Dwarf *dwarf, Type *type) {
    static const unsigned tags[] = {[QUALIFIER_CONST] = DW_TAG_const_type,
                                    [QUALIFIER_VOLATILE] = DW_TAG_volatile_type,
                                    [QUALIFIER_RESTRICT] = DW_TAG_restrict_type,
                                    [QUALIFIER_ATOMIC] = DW_TAG_atomic_type};
    for (unsigned rest = added_qualifiers(type); rest;) {
        if (rest == QUALIFIER_REVERSED) {
            write_arithmetic(dwarf, type);
            return;
        }
        begin_entry(dwarf, tags[rest & -rest], false);
        rest &= rest - 1;
        if (rest) {
            Buffer *info = &dwarf->info.bytes;
            add_attribute(dwarf, DW_AT_type, DW_FORM_ref4);
            put_little_endian(info, info->length + OFFSET_SIZE, OFFSET_SIZE);
        } else {
            add_type(dwarf, without_added_qualifiers(type));
        }
        end_entry(dwarf);
    }
}

static void write_typedef(Dwarf *dwarf, const Symbol *alias) {
    begin_entry(dwarf, DW_TAG_typedef, false);
    add_string(dwarf, DW_AT_name, name_text(alias->name));
    add_line(dwarf, DW_AT_decl_file, DW_AT_decl_line, alias->location);
    add_type(dwarf, alias->aliased);
    end_entry(dwarf);
}

static unsigned encoding_of(const Type *type) {
    if (is_complex(type)) // gdb takes the first of the vendors' codes for a complex integer
        return is_floating(type->base) ? DW_ATE_complex_float : DW_ATE_lo_user;
    if (is_floating(type))
        return is_decimal(type) ? DW_ATE_decimal_float : DW_ATE_float;
    if (type->kind == TYPE_BOOL)
        return DW_ATE_boolean;
    if (type->size == 1 && type->kind != TYPE_BIT_INT)
        return type->is_unsigned ? DW_ATE_unsigned_char : DW_ATE_signed_char;
    return type->is_unsigned ? DW_ATE_unsigned : DW_ATE_signed;
}

static void write_arithmetic(Dwarf *dwarf, const Type *type) {
    Buffer name = {0};
    if (is_complex(type)) // as gdb expects it
        put_string(&name, "complex ");
    put_type(&name, is_complex(type) ? type->base : type->canonical, "", true);
    begin_entry(dwarf, DW_TAG_base_type, false);
    add_string(dwarf, DW_AT_name, buffer_string(&name));
    add_number(dwarf, DW_AT_byte_size, type->size);
    if (type->kind == TYPE_BIT_INT && type->width < 8 * type->size)
        add_number(dwarf, DW_AT_bit_size, type->width);
    add_number(dwarf, DW_AT_encoding, encoding_of(type));
    if (is_reversed(type))
        add_number(dwarf, DW_AT_endianity, DW_END_big);
    end_entry(dwarf);
    buffer_free(&name);
}

static void write_pointer(Dwarf *dwarf, const Type *type) {
    begin_entry(dwarf, DW_TAG_pointer_type, false);
    add_number(dwarf, DW_AT_byte_size, type->size);
    add_type(dwarf, type->base);
    end_entry(dwarf);
}

static void write_array(Dwarf *dwarf, const Type *type) {
    begin_entry(dwarf, DW_TAG_array_type, true);
    add_flag(dwarf, DW_AT_GNU_vector, is_vector(type));
    add_type(dwarf, type->base);
    end_entry(dwarf);

    const DebugVariable *length = type->has_variable_length ? described_length(type) : NULL;
    begin_entry(dwarf, DW_TAG_subrange_type, false);
    add_type(dwarf, SIZE_TYPE);
    if (length && length->entry)
        add_reference(dwarf, DW_AT_count, &length->entry);
    else if (type->is_complete && !type->has_variable_length)
        add_number(dwarf, DW_AT_count, type->length);
    end_entry(dwarf);
    end_children(dwarf);
}

static void write_member(Dwarf *dwarf, const Member *member) {
    begin_entry(dwarf, DW_TAG_member, false);
    add_string(dwarf, DW_AT_name, member->name ? name_text(member->name) : NULL);
    add_type(dwarf, member->type);
    if (member->is_bit_field) {
        add_number(dwarf, DW_AT_bit_size, member->bit_width);
        add_number(dwarf, DW_AT_data_bit_offset, 8 * member->offset + member->bit_offset);
    } else {
        add_number(dwarf, DW_AT_data_member_location, member->offset);
    }
    end_entry(dwarf);
}

static void write_enumerator(Dwarf *dwarf, const Symbol *enumerator, bool is_unsigned) {
    begin_entry(dwarf, DW_TAG_enumerator, false);
    add_string(dwarf, DW_AT_name, name_text(enumerator->name));
    if (is_unsigned) {
        add_number(dwarf, DW_AT_const_value, enumerator->value.low);
    } else {
        add_attribute(dwarf, DW_AT_const_value, DW_FORM_sdata);
        put_sleb128(&dwarf->info.bytes, (int64_t)enumerator->value.low);
    }
    end_entry(dwarf);
}

// Members that follow one of variable size have no fixed place, and are left out.
static void write_tagged(Dwarf *dwarf, const Type *type) {
    const Tag *tag = type->tag;
    unsigned record_tag = type->kind == TYPE_UNION ? DW_TAG_union_type : DW_TAG_structure_type;
    begin_entry(dwarf, tag->is_enum ? DW_TAG_enumeration_type : record_tag, type->is_complete);
    add_string(dwarf, DW_AT_name, tag->name ? name_text(tag->name) : NULL);
    add_flag(dwarf, DW_AT_declaration, !type->is_complete);
    if (!type->is_complete) {
        end_entry(dwarf);
        return;
    }
    add_number(dwarf, DW_AT_byte_size, type->size);
    add_line(dwarf, DW_AT_decl_file, DW_AT_decl_line, tag->location);
    if (tag->is_enum)
        add_type(dwarf, integer_of_size(type->size, type->is_unsigned));
    end_entry(dwarf);
    for (const Symbol *enumerator = tag->enumerators; enumerator; enumerator = enumerator->next)
        write_enumerator(dwarf, enumerator, type->is_unsigned);
    for (const Member *member = tag->members; member; member = member->next)
        if ((member->name || !member->is_bit_field) && !member->offset_variable)
            write_member(dwarf, member);
    end_children(dwarf);
}

static void write_function_type(Dwarf *dwarf, const Type *type) {
    begin_entry(dwarf, DW_TAG_subroutine_type, true);
    add_flag(dwarf, DW_AT_prototyped, type->has_prototype);
    add_type(dwarf, type->base);
    end_entry(dwarf);
    for (uint32_t i = 0; type->has_prototype && i < type->parameter_count; i++) {
        begin_entry(dwarf, DW_TAG_formal_parameter, false);
        add_type(dwarf, type->parameters[i]);
        end_entry(dwarf);
    }
    if (type->is_variadic || !type->has_prototype) {
        begin_entry(dwarf, DW_TAG_unspecified_parameters, false);
        end_entry(dwarf);
    }
    end_children(dwarf);
}

static void write_type(Dwarf *dwarf, Type *type) {
    *(EntryOffset *)type->debug = dwarf->info.bytes.length;
    if (added_qualifiers(type))
        write_qualified(dwarf, type);
    else if (type->alias && !is_reversed(type))
        write_typedef(dwarf, type->alias);
    else if (type->tag)
        write_tagged(dwarf, type);
    else if (is_pointer(type))
        write_pointer(dwarf, type);
    else if (is_array(type) || is_vector(type))
        write_array(dwarf, type);
    else if (is_function(type))
        write_function_type(dwarf, type);
    else
        write_arithmetic(dwarf, type);
}

static bool is_in_use(const Type *type) {
    if (!is_enum(type))
        return true;
    for (const Symbol *symbol = type->tag->enumerators; symbol; symbol = symbol->next)
        if (symbol->is_mentioned)
            return true;
    return false;
}

void write_pending_types(Dwarf *dwarf) {
    for (size_t i = 0; i < described_types.count; i++)
        if (is_in_use(described_types.items[i]))
            request_entry(dwarf, described_types.items[i]);
    while (dwarf->pending_types.count)
        write_type(dwarf, VECTOR_POP(dwarf->pending_types));
}
