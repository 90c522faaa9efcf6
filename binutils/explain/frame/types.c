// Types from the debugging information, written as C writes them.
#include "binutils/explain/frame/internal.h"

#include <dwarf.h>
#include <inttypes.h>

enum { MOST_TYPES = 100, MOST_MEMBERS = 32, BYTE_BITS = 8 };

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
    default: return "";
    }
}

static const struct {
    int tag;
    const char *word;
} qualifiers[] = {{DW_TAG_const_type, "const "},
                  {DW_TAG_volatile_type, "volatile "},
                  {DW_TAG_restrict_type, "restrict "},
                  {DW_TAG_atomic_type, "_Atomic "}};

typedef unsigned Qualifiers; // a bit for each of those

static Qualifiers qualifier_of(int tag) {
    for (size_t i = 0; i < COUNT_OF(qualifiers); i++)
        if (qualifiers[i].tag == tag)
            return 1U << i;
    return 0;
}

static const char *show_qualifiers(Qualifiers set) {
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(qualifiers); i++)
        put_string(&text, set >> i & 1 ? qualifiers[i].word : "");
    return buffer_string(&text);
}

static char *declare(Dwarf_Die *type, const char *declarator, Qualifiers pending, int *budget);

// What has no name, such as a parameter, would end in a space.
static char *declare_entry(Dwarf_Die *entry, const char *name, int *budget) {
    Dwarf_Die type;
    char *text = declare(type_of(entry, &type), name ? name : "", 0, budget);
    for (size_t length = strlen(text); length && text[length - 1] == ' ';)
        text[--length] = '\0';
    return text;
}

static char *with_parameters(Dwarf_Die *function, const char *declarator, int *budget) {
    Buffer list = {0};
    Dwarf_Die entry;
    bool has_prototype = dwarf_hasattr(function, DW_AT_prototyped);
    for (int status = dwarf_child(function, &entry); !status && *budget > 0;
         status = dwarf_siblingof(&entry, &entry)) {
        if (dwarf_tag(&entry) == DW_TAG_formal_parameter)
            put_format(&list, "%s%s", list.length ? ", " : "", declare_entry(&entry, NULL, budget));
        else if (dwarf_tag(&entry) == DW_TAG_unspecified_parameters && has_prototype)
            put_string(&list, list.length ? ", ..." : "...");
    }
    put_string(&list, has_prototype && !list.length ? "void" : "");
    return format_string("(%s)(%s)", declarator, buffer_string(&list));
}

// C's declarations read from the name outwards, so each type wraps what is there so far. Qualifiers
// wait for the pointer or the named type that they belong to; an array's are its elements'. The
// budget of types to visit ends the circles of a damaged file.
static char *declare(Dwarf_Die *type, const char *declarator, Qualifiers pending, int *budget) {
    const char *words = show_qualifiers(pending);
    if (!type || --*budget < 0)
        return format_string("%s%s %s", words, type ? "..." : "void", declarator);
    Dwarf_Die room, *inner = type_of(type, &room);
    int tag = dwarf_tag(type);
    if (qualifier_of(tag))
        return declare(inner, declarator, pending | qualifier_of(tag), budget);
    switch (tag) {
    case DW_TAG_pointer_type:
        return declare(inner, format_string("*%s%s", words, declarator), 0, budget);
    case DW_TAG_reference_type: return declare(inner, format_string("&%s", declarator), 0, budget);
    case DW_TAG_array_type: return declare(inner, with_bounds(type, declarator), pending, budget);
    case DW_TAG_subroutine_type:
        return declare(inner, with_parameters(type, declarator, budget), 0, budget);
    default:
        return format_string("%s%s%s %s", words, keyword_of(tag),
                             entry_name(type) ? entry_name(type) : "{...}", declarator);
    }
}

char *show_declaration(Dwarf_Die *variable) {
    int budget = MOST_TYPES;
    return declare_entry(variable, entry_name(variable), &budget);
}

uint64_t size_of_variable(Dwarf_Die *variable) {
    Dwarf_Die type;
    Dwarf_Word size;
    bool is_known = type_of(variable, &type) && dwarf_aggregate_size(&type, &size) == 0;
    return is_known && size < LARGEST_DISTANCE ? size : 0;
}

// Where a bit-field starts in its struct. DWARF's older form names a unit of storage instead, and
// counts down from its most significant bit, which on a little-endian machine is its last.
static bool read_first_bit(Dwarf_Die *entry, const Member *unit, Dwarf_Word width,
                           Dwarf_Word *first) {
    Dwarf_Word above, size = unit->size;
    if (read_constant(entry, DW_AT_data_bit_offset, first))
        return true;
    if (!read_constant(entry, DW_AT_bit_offset, &above))
        return false;
    read_constant(entry, DW_AT_byte_size, &size);
    *first = (unit->offset + size) * BYTE_BITS - above - width;
    return true;
}

// A bit-field has the bytes that its bits touch.
static Member read_member(Dwarf_Die *entry) {
    Member member = {show_declaration(entry), .size = size_of_variable(entry)};
    Dwarf_Word first, width;
    read_constant(entry, DW_AT_data_member_location, &member.offset);
    if (!read_constant(entry, DW_AT_bit_size, &width))
        return member;
    member.name = format_string("%s : %" PRIu64, member.name, width);
    if (read_first_bit(entry, &member, width, &first)) {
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
