// Types from the debugging information, written as C writes them.
#include "binutils/explain/frame/internal.h"

#include <dwarf.h>
#include <inttypes.h>

enum { DEEPEST_TYPE = 32, MOST_MEMBERS = 32, BYTE_BITS = 8 };

const char *entry_name(Dwarf_Die *entry) {
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(entry, DW_AT_name, &attribute));
}

// NULL for void.
static Dwarf_Die *type_of(Dwarf_Die *entry, Dwarf_Die *type) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(entry, DW_AT_type, &attribute), type);
}

static bool read_constant(Dwarf_Die *entry, unsigned name, Dwarf_Word *value) {
    Dwarf_Attribute attribute;
    return dwarf_formudata(dwarf_attr(entry, name, &attribute), value) == 0;
}

static char *with_bounds(Dwarf_Die *array, const char *declarator) {
    Buffer text = {0};
    put_format(&text, *declarator == '*' ? "(%s)" : "%s", declarator);
    Dwarf_Die range;
    for (int status = dwarf_child(array, &range); !status;
         status = dwarf_siblingof(&range, &range)) {
        Dwarf_Word count;
        if (read_constant(&range, DW_AT_count, &count))
            put_format(&text, "[%" PRIu64 "]", count);
        else if (read_constant(&range, DW_AT_upper_bound, &count))
            put_format(&text, "[%" PRIu64 "]", count + 1);
        else
            put_string(&text, "[]");
    }
    return buffer_string(&text);
}

static const char *keyword_of(int tag) {
    switch (tag) {
    case DW_TAG_structure_type: return "struct ";
    case DW_TAG_union_type: return "union ";
    case DW_TAG_enumeration_type: return "enum ";
    case DW_TAG_const_type: return "const ";
    case DW_TAG_volatile_type: return "volatile ";
    case DW_TAG_atomic_type: return "_Atomic ";
    default: return "";
    }
}

// C's declarations read from the name outwards, so each type wraps what is there so far.
static char *declare(Dwarf_Die *type, const char *declarator, int depth) {
    if (!type || depth == DEEPEST_TYPE)
        return format_string("%s %s", type ? "..." : "void", declarator);
    Dwarf_Die room, *inner = type_of(type, &room);
    int tag = dwarf_tag(type);
    switch (tag) {
    case DW_TAG_pointer_type: return declare(inner, format_string("*%s", declarator), depth + 1);
    case DW_TAG_reference_type: return declare(inner, format_string("&%s", declarator), depth + 1);
    case DW_TAG_array_type: return declare(inner, with_bounds(type, declarator), depth + 1);
    case DW_TAG_subroutine_type:
        return declare(inner, format_string("(%s)()", declarator), depth + 1);
    case DW_TAG_const_type:
    case DW_TAG_volatile_type:
    case DW_TAG_atomic_type:
    case DW_TAG_restrict_type:
        if (inner && dwarf_tag(inner) == DW_TAG_pointer_type)
            return declare(inner, format_string("%s%s", keyword_of(tag), declarator), depth + 1);
        char *rest = declare(inner, declarator, depth + 1);
        // An array of constants may be marked const itself as well.
        return starts_with(rest, keyword_of(tag)) ? rest
                                                  : format_string("%s%s", keyword_of(tag), rest);
    default:
        return format_string("%s%s %s", keyword_of(tag),
                             entry_name(type) ? entry_name(type) : "{...}", declarator);
    }
}

char *show_declaration(Dwarf_Die *variable) {
    Dwarf_Die type;
    const char *name = entry_name(variable);
    return declare(type_of(variable, &type), name ? name : "", 0);
}

uint64_t size_of_variable(Dwarf_Die *variable) {
    Dwarf_Die type;
    Dwarf_Word size;
    bool is_known = type_of(variable, &type) && dwarf_aggregate_size(&type, &size) == 0;
    return is_known && size < LARGEST_DISTANCE ? size : 0;
}

// A bit-field has the bytes that its bits touch.
static Member read_member(Dwarf_Die *entry) {
    Member member = {show_declaration(entry), .size = size_of_variable(entry)};
    Dwarf_Word first, width;
    read_constant(entry, DW_AT_data_member_location, &member.offset);
    if (!read_constant(entry, DW_AT_bit_size, &width))
        return member;
    member.name = format_string("%s : %" PRIu64, member.name, width);
    if (read_constant(entry, DW_AT_data_bit_offset, &first)) {
        member.offset = first / BYTE_BITS;
        member.size = (first % BYTE_BITS + width + BYTE_BITS - 1) / BYTE_BITS;
    }
    return member;
}

void list_members(Slot *slot, Dwarf_Die *variable) {
    Dwarf_Die type, entry;
    if (!type_of(variable, &type) || dwarf_peel_type(&type, &type) != 0 ||
        dwarf_tag(&type) != DW_TAG_structure_type)
        return;
    uint64_t end = 0;
    for (int status = dwarf_child(&type, &entry); !status;
         status = dwarf_siblingof(&entry, &entry)) {
        if (dwarf_tag(&entry) != DW_TAG_member || dwarf_hasattr(&entry, DW_AT_declaration))
            continue;
        Member member = read_member(&entry);
        if (!range_fits(member.offset, member.size, slot->size) ||
            slot->members.count >= MOST_MEMBERS) {
            slot->members.count = 0;
            return;
        }
        if (member.offset > end)
            VECTOR_PUSH(slot->members, (Member){NULL, end, member.offset - end});
        VECTOR_PUSH(slot->members, member);
        end = MAX(end, member.offset + member.size);
    }
    if (end && end < slot->size)
        VECTOR_PUSH(slot->members, (Member){NULL, end, slot->size - end});
}
