#include "cc1/sema/types/record.h"

#include "cc1/sema/declarations/declare.h"
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/messages/suggest.h"
#include "cc1/sema/warnings/warnings.h"
#include "lib/base/map.h"
#include "lib/target/x86/processor.h"

enum { LONGEST_MEMBER_SEARCH = 128 };

// From every name, those inside anonymous members too, to a direct member.
struct MemberIndex {
    Map members;
};

static const char *member_name(const Member *member) {
    return member->name ? name_text(member->name) : "<anonymous>";
}

static bool is_anonymous_record(const Member *member) {
    return !member->name && is_record(member->type);
}

static void set_bit_width(Member *member, Expr *width) {
    const Type *type = member->type;
    Bits value;
    if (!require_integer_constant(width, "the width of a bit-field", &value) || is_error(type))
        return;
    if (!is_integer(type) || (type->qualifiers & QUALIFIER_ATOMIC)) {
        error_at(member->location, "the bit-field '%s' cannot have type %s", member_name(member),
                 quote_type(type));
    } else if (wide_of(value) > type->width || (!value.low && member->name)) {
        error_in(width->range, "the width of the bit-field '%s' must be from 1 to %u",
                 member_name(member), type->width);
    } else {
        if (type->kind != TYPE_BOOL && type->kind != TYPE_INT && type->kind != TYPE_UNSIGNED_INT)
            note_feature(C99, member->location, "bit-fields of this type");
        member->is_bit_field = true;
        member->bit_width = value.low;
    }
}

Member *new_member(Name *name, Type *type, Expr *width, uint32_t alignment,
                   const Attribute *attributes, Location location) {
    Member *member = NEW_LASTING(Member);
    if (space_of(type))
        error_at(location, "only a static object can be in a named address space");
    *member = (Member){.name = name, .type = type, .location = location};
    if (is_function(type)) {
        error_at(location, "the member '%s' cannot be a function; use a pointer to one",
                 member_name(member));
        member->type = ERROR_TYPE;
    } else if (!type->is_complete && !is_array(type)) {
        error_at(location, "the member '%s' has the incomplete type %s", member_name(member),
                 quote_type(type));
        explain_incomplete_type(type);
        member->type = ERROR_TYPE;
    } else if (type->is_variably_modified && !unit.function && !unit.is_in_parameters) {
        error_at(location, "the member '%s' cannot be variably modified outside a function",
                 member_name(member));
        member->type = ERROR_TYPE;
    } else if (type->is_variably_modified) {
        note_extension(location, "members of variably modified type");
    }
    if (width)
        set_bit_width(member, width);

    member->alignment = check_alignas(alignment, member->type, location);
    if (attributes) {
        AttributeSet set = applicable_attributes(attributes, ON_MEMBER);
        alignment = requested_alignment(attributes);
        member->type = apply_no_return(member->type, attributes);
        member->alignment = MAX(member->alignment, alignment);
        member->is_packed = set & ATTRIBUTE_BIT(ATTRIBUTE_PACKED);
        member->is_deprecated = set & ATTRIBUTE_BIT(ATTRIBUTE_DEPRECATED);
    }
    return member;
}

// Marks each name as seen by this struct, and says how many there are.
static size_t check_member_names(const Member *members, uint32_t mark) {
    size_t count = 0;
    for (const Member *member = members; member; member = member->next) {
        if (is_anonymous_record(member))
            count += check_member_names(member->type->tag->members, mark);
        if (!member->name)
            continue;
        if (member->name->member_mark == mark)
            error_at(member->location, "duplicate member '%s'", name_text(member->name));
        member->name->member_mark = mark;
        count++;
    }
    return count;
}

static void check_flexible_member(Type *type, Member *member, size_t named_count) {
    const char *problem = type->kind == TYPE_UNION ? "cannot be in a union"
                          : member->next           ? "must be the last member"
                          : named_count == 1       ? "must follow another named member"
                                                   : NULL;
    if (problem) {
        error_at(member->location, "the flexible array member '%s' %s", member_name(member),
                 problem);
        member->type = ERROR_TYPE;
    } else {
        note_feature(C99, member->location, "flexible array members");
        type->tag->has_flexible_member = true;
    }
}

static bool is_read_only(const Type *type) {
    type = innermost_element(type);
    return (type->qualifiers & QUALIFIER_CONST) || (type->tag && type->tag->has_const_member);
}

static bool follows_microsoft(AttributeSet set) {
    return set & ATTRIBUTE_BIT(ATTRIBUTE_MS_STRUCT) ||
           (target_is_x86(options.target) && !(set & ATTRIBUTE_BIT(ATTRIBUTE_GCC_STRUCT)) &&
            habit_of(&options.file_settings.features, MICROSOFT_BIT_FIELDS));
}

// Every target is little-endian.
static bool is_big_endian(const Attribute *list) {
    while (list && list->id != ATTRIBUTE_SCALAR_STORAGE_ORDER)
        list = list->next;
    const char *order = list ? string_argument(list) : NULL;
    if (!order)
        return unit.is_big_endian;
    if (!string_equal(order, "big-endian") && !string_equal(order, "little-endian"))
        error_at(list->location, "the order must be \"big-endian\" or \"little-endian\"");
    return string_equal(order, "big-endian");
}

// Numbers and arrays of them are reversed. Pointers and vectors are not, and a struct inside has an
// order of its own.
static void reverse_member(Member *member) {
    const Type *element = innermost_element(member->type);
    const Type *part = is_complex(element) ? element->base : element;
    if (!is_real(part) || (part->size == 1 && !member->is_bit_field))
        return;
    if (element->qualifiers & QUALIFIER_ATOMIC)
        error_at(member->location, "a big-endian member of type %s is not supported",
                 quote_type(member->type));
    member->type = add_qualifiers(member->type, QUALIFIER_REVERSED);
}

void define_record(Type *type, Member *members, const Attribute *attributes) {
    Tag *tag = type->tag;
    AttributeSet set = applicable_attributes(attributes, ON_TYPE);
    if (options.packs_structs)
        set |= ATTRIBUTE_BIT(ATTRIBUTE_PACKED);
    tag->members = members;
    tag->is_all_padding = true;
    size_t named_count = check_member_names(members, ++unit.records_defined);
    if (!named_count)
        note_extension(tag->location, "a struct or union without named members");
    bool reverses = is_big_endian(attributes);
    for (Member *member = members; member; member = member->next) {
        if (reverses)
            reverse_member(member);
        if (!member->type->is_complete)
            check_flexible_member(type, member, named_count);
        bool ends_flexibly = member->type->tag && member->type->tag->has_flexible_member;
        if (ends_flexibly && type->kind == TYPE_STRUCT)
            note_extension(member->location, "a member that itself ends in a flexible array");
        tag->has_flexible_member |= ends_flexibly && type->kind == TYPE_UNION;
        member->is_packed |= (set & ATTRIBUTE_BIT(ATTRIBUTE_PACKED)) != 0;
        unit.has_packed_members |= member->is_packed;
        tag->is_all_padding &= member->is_bit_field ? !member->name : is_all_padding(member->type);
        tag->has_const_member |= is_read_only(member->type);
        tag->has_volatile_member |= holds_volatile(member->type);
        tag->has_wide_atomic |= holds_wide_atomic(member->type);
        type->is_variably_modified |= member->type->is_variably_modified;
    }
    tag->is_transparent =
        members && type->kind == TYPE_UNION && (set & ATTRIBUTE_BIT(ATTRIBUTE_TRANSPARENT_UNION));
    tag->is_deprecated = set & ATTRIBUTE_BIT(ATTRIBUTE_DEPRECATED);
    tag->is_packed = set & ATTRIBUTE_BIT(ATTRIBUTE_PACKED);
    tag->is_aligned = set & ATTRIBUTE_BIT(ATTRIBUTE_ALIGNED);
    tag->needs_designators =
        type->kind == TYPE_STRUCT && lists_attribute(attributes, ATTRIBUTE_DESIGNATED_INIT);
    type->may_alias = (set & ATTRIBUTE_BIT(ATTRIBUTE_MAY_ALIAS)) != 0;
    lay_out_record(type, (LayoutRules){requested_alignment(attributes),
                                       options.packs_structs ? options.packing : unit.packing,
                                       follows_microsoft(set)});
    complete_tagged_type(type);
    if (warning_is_enabled(WARNING_PADDED) || warning_is_enabled(WARNING_PACKED))
        check_layout(type);
    if (warning_is_enabled(WARNING_PACKED_NOT_ALIGNED))
        check_aligned_members(type);
}

static void index_members(Map *map, Member *members, Member *outer) {
    for (Member *member = members; member; member = member->next) {
        Member *direct = outer ? outer : member;
        if (member->name)
            map_put(map, interned_text(&member->name->spelling), direct);
        else if (is_anonymous_record(member))
            index_members(map, member->type->tag->members, direct);
    }
}

Member *find_member(Tag *tag, const Name *name) {
    size_t steps = 0;
    for (Member *member = tag->members; !tag->index; member = member->next) {
        if (!member || member->name == name ||
            (is_anonymous_record(member) && find_member(member->type->tag, name)))
            return member;
        if (++steps == LONGEST_MEMBER_SEARCH) {
            tag->index = NEW_LASTING(struct MemberIndex);
            index_members(&tag->index->members, tag->members, NULL);
        }
    }
    return map_get(&tag->index->members, interned_text(&name->spelling));
}
