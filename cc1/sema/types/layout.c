// Where the members of a struct or union go: the System V ABI's rules, with gcc's for packing.
//
// Each type has an alignment, of which its address must be a multiple. Members go in order, each at
// the first offset that suits it, and the size is rounded up to the largest alignment so that the
// elements of an array stay aligned too. Bit-fields share bytes, so the position is counted in
// bits; one moves on only if it would cross a boundary of its type. Where an int is aligned to 4:
//
//     struct {
//         char a;      // byte 0, then 3 bytes of padding
//         int b;       // bytes 4 to 7
//         int c : 20;  // bits 64 to 83
//         int d : 20;  // would cross bit 96, so it takes bits 96 to 115
//     };               // 16 bytes
//
// A member of variable size makes every later offset a sum: a hidden variable, which is worked out
// when the struct is declared, and a constant.
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/types/record.h"

typedef struct Layout {
    LayoutRules rules;
    Location location;
    UnsignedWide bits; // the next free bit, counted from `base`
    uint32_t alignment;
    Expr *base;              // in bytes; NULL until a member has a variable size
    uint32_t base_alignment; // what `base` is known to be a multiple of
    // Under ms_struct, adjacent bit-fields share a unit only if their types are of one size.
    uint64_t unit_size, unit_bits_left;
} Layout;

static UnsignedWide round_bits(UnsignedWide bits, uint64_t alignment) {
    UnsignedWide mask = 8 * alignment - 1;
    return (bits + mask) & ~mask;
}

static Expr *with_constant(const Layout *layout, ExprKind kind, Expr *left, uint64_t right) {
    return compute(kind, SIZE_TYPE, left, new_integer(SIZE_TYPE, right, layout->location),
                   layout->location);
}

// The next free byte.
static Expr *position_of(const Layout *layout) {
    uint64_t bytes = round_bits(layout->bits, 1) / 8;
    return layout->base ? with_constant(layout, EXPR_ADD, layout->base, bytes)
                        : new_integer(SIZE_TYPE, bytes, layout->location);
}

static void restart_at(Layout *layout, Expr *position, uint32_t alignment) {
    if (alignment > 1)
        position = with_constant(layout, EXPR_AND,
                                 with_constant(layout, EXPR_ADD, position, alignment - 1),
                                 -(uint64_t)alignment);
    layout->base = save_value(position, &unit.pending_sizes);
    layout->base_alignment = alignment;
    layout->bits = 0;
}

static void align_position(Layout *layout, uint32_t alignment) {
    if (layout->base && alignment > layout->base_alignment)
        restart_at(layout, position_of(layout), alignment);
    layout->bits = round_bits(layout->bits, alignment);
}

static uint32_t capped(const Layout *layout, uint32_t alignment) {
    return layout->rules.packing ? MIN(alignment, layout->rules.packing) : alignment;
}

static void take_position(const Layout *layout, Member *member) {
    member->offset = layout->bits / 8;
    member->bit_offset = layout->bits % 8;
    member->offset_variable = layout->base ? layout->base->symbol : NULL;
}

// What a variable size is known to be a multiple of.
static uint32_t size_multiple(const Type *type) {
    type = innermost_element(type);
    return type->canonical->alignment;
}

// Microsoft's rules give a double or a long long all the alignment that it would like.
static uint32_t alignment_in(const Layout *layout, const Type *type) {
    return layout->rules.is_microsoft ? preferred_alignment(type) : type->alignment;
}

static void place_member(Layout *layout, Member *member) {
    const Type *type = member->type;
    uint32_t natural = member->is_packed ? 1 : alignment_in(layout, type);
    member->alignment = capped(layout, MAX(member->alignment, natural));
    layout->alignment = MAX(layout->alignment, member->alignment);
    align_position(layout, member->alignment);
    take_position(layout, member);
    layout->bits += (UnsignedWide)8 * type->size;
    if (type->has_variable_size)
        restart_at(layout,
                   compute(EXPR_ADD, SIZE_TYPE, position_of(layout),
                           size_of(type, layout->location), layout->location),
                   MIN(member->alignment, size_multiple(type)));
}

static void place_bit_field(Layout *layout, Member *member) {
    const Type *type = member->type;
    uint32_t asked = capped(layout, member->alignment);
    if (!member->bit_width) { // only ends the unit, whatever packing a pragma asks for
        uint32_t unit = MAX(type->alignment, member->alignment);
        unit = options.packing ? MIN(unit, options.packing) : unit;
        align_position(layout, unit);
        if (options.target->unnamed_bit_fields_align)
            layout->alignment = MAX(layout->alignment, unit);
        take_position(layout, member);
        return;
    }
    if (asked)
        align_position(layout, asked);
    bool may_cross = member->is_packed || layout->rules.packing;
    uint64_t unit_bits = 8 * type->alignment;
    uint64_t units_touched =
        (layout->bits % unit_bits + member->bit_width + unit_bits - 1) / unit_bits;
    if (!may_cross && (units_touched > type->size / type->alignment ||
                       (layout->base && layout->base_alignment < type->alignment)))
        align_position(layout, type->alignment);
    uint32_t natural =
        member->is_packed && !layout->rules.packing ? 1 : capped(layout, type->alignment);
    member->alignment = MAX(asked, natural);
    member->is_whole_integer = !member->is_packed && member->bit_width >= 8 &&
                               is_power_of_two(member->bit_width) &&
                               layout->bits % member->bit_width == 0;
    member->is_packed = may_cross || type->alignment < type->size;
    if (member->name || options.target->unnamed_bit_fields_align)
        layout->alignment = MAX(layout->alignment, member->alignment);
    take_position(layout, member);
    layout->bits += member->bit_width;
}

static void end_microsoft_unit(Layout *layout) {
    layout->bits += layout->unit_bits_left;
    layout->unit_size = layout->unit_bits_left = 0;
}

static void place_microsoft_bit_field(Layout *layout, Member *member) {
    const Type *type = member->type;
    uint32_t natural = member->is_packed ? 1 : alignment_in(layout, type);
    bool follows_bit_field = layout->unit_size != 0;
    member->alignment = capped(layout, MAX(member->alignment, natural));
    member->is_packed = member->alignment < type->size;
    if (member->bit_width)
        layout->alignment = MAX(layout->alignment, member->alignment);
    else if (follows_bit_field) // even if it is packed
        layout->alignment = MAX(layout->alignment, capped(layout, alignment_in(layout, type)));
    if (!member->bit_width || layout->unit_size != type->size ||
        layout->unit_bits_left < member->bit_width) {
        end_microsoft_unit(layout);
        if (member->bit_width || follows_bit_field)
            align_position(layout, member->alignment);
        layout->unit_size = member->bit_width ? type->size : 0;
        layout->unit_bits_left = 8 * layout->unit_size;
    }
    take_position(layout, member);
    layout->bits += member->bit_width;
    layout->unit_bits_left -= member->bit_width;
}

static void place(Layout *layout, Member *member) {
    if (!member->is_bit_field) {
        end_microsoft_unit(layout);
        place_member(layout, member);
    } else if (layout->rules.is_microsoft) {
        place_microsoft_bit_field(layout, member);
    } else {
        place_bit_field(layout, member);
    }
}

static Expr *larger_of(Expr *a, Expr *b, Location location) {
    return build_conditional(compute(EXPR_GREATER, INT_TYPE, a, b, location), a, b, location);
}

// Each member is laid out as if it were alone in a struct, and the largest decides.
static void overlay_members(Layout *layout, Member *members) {
    UnsignedWide largest = 0;
    Expr *largest_variable = NULL;
    for (Member *member = members; member; member = member->next) {
        place(layout, member);
        layout->unit_size = layout->unit_bits_left = 0;
        largest = MAX(largest, layout->bits);
        if (layout->base && largest_variable)
            largest_variable = save_value(
                larger_of(largest_variable, layout->base, layout->location), &unit.pending_sizes);
        else if (layout->base)
            largest_variable = layout->base;
        layout->bits = 0;
        layout->base = NULL;
    }
    layout->bits = largest;
    if (largest_variable)
        restart_at(layout, larger_of(largest_variable, position_of(layout), layout->location), 1);
}

// The most that an attribute or a member's type asks for. The members are not placed yet.
static uint32_t needed_alignment(const Member *member, LayoutRules rules) {
    uint32_t needed = rules.least_alignment;
    for (; member; member = member->next)
        needed = MAX(needed, MAX(member->alignment, member->type->alignment));
    return needed;
}

void lay_out_record(Type *type, LayoutRules rules) {
    uint32_t needed = rules.is_microsoft ? needed_alignment(type->tag->members, rules) : UINT32_MAX;
    Layout layout = {.rules = rules,
                     .location = type->tag->location,
                     .alignment = MAX(rules.least_alignment, 1)};
    if (type->kind == TYPE_UNION) {
        overlay_members(&layout, type->tag->members);
    } else {
        for (Member *member = type->tag->members; member; member = member->next)
            place(&layout, member);
        end_microsoft_unit(&layout);
    }
    type->alignment = layout.alignment;
    if (layout.base) {
        restart_at(&layout, position_of(&layout), layout.alignment);
        type->has_variable_size = true;
        type->size_variable = layout.base->symbol;
        return;
    }
    UnsignedWide size = round_bits(layout.bits, layout.alignment) / 8;
    if (size > largest_object_size())
        error_at(layout.location, "%s is too large", quote_type(type));
    type->size = size > largest_object_size() ? 0 : size;
    if (size == INT64_TYPE->size) // it then needs no more than a long long does
        type->alignment = MIN(type->alignment, MAX(needed, INT64_TYPE->alignment));
}
