#include "cc1/sema/declarations/initializer.h"

#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/messages/suggest.h"
#include "cc1/sema/types/record.h"
#include "cc1/sema/warnings/warnings.h"

typedef InitializerBuilder Builder;
typedef InitializerLevel Level;

// A part of the object.
typedef struct Part {
    Type *type;
    uint64_t offset;
    Member *member; // if it is one
} Part;

static Level *top(Builder *builder) {
    return &VECTOR_LAST(builder->levels);
}

static bool is_aggregate(const Type *type) {
    return is_array(type) || is_record(type) || is_vector(type);
}

// An unnamed bit-field takes no value.
static Member *skip_padding(Member *member) {
    while (member && !member->name && !is_record(member->type))
        member = member->next;
    return member;
}

static void push_level(Builder *builder, LevelKind kind, Part part, bool is_braced) {
    Member *member = kind == LEVEL_RECORD ? skip_padding(part.type->tag->members) : part.member;
    VECTOR_PUSH(builder->levels, (Level){.kind = kind,
                                         .is_braced = is_braced,
                                         .first_value = builder->value_count,
                                         .type = part.type,
                                         .offset = part.offset,
                                         .member = member});
}

static void descend(Builder *builder, Part part, bool is_braced) {
    LevelKind kind = is_error(part.type)       ? LEVEL_IGNORED
                     : is_record(part.type)    ? LEVEL_RECORD
                     : is_aggregate(part.type) ? LEVEL_ARRAY
                                               : LEVEL_SINGLE;
    push_level(builder, kind, part, is_braced);
}

static bool is_full(const Level *level) {
    switch (level->kind) {
    case LEVEL_SINGLE: return level->index;
    case LEVEL_ARRAY:
        return level->index >= (level->type->is_complete ? level->type->length : UINT64_MAX);
    case LEVEL_RECORD: return !level->member;
    default: return true;
    }
}

static void advance(Level *level) {
    if (level->kind != LEVEL_RECORD)
        level->index += !is_full(level);
    else if (level->member)
        level->member = level->type->kind == TYPE_UNION ? NULL : skip_padding(level->member->next);
}

// Starting on another member of a union wipes out the one before.
static void choose_union_member(Builder *builder, const Level *level) {
    uint64_t key[] = {level->offset, (uintptr_t)level->type->tag};
    const char *kept = arena_copy(unit.tree, key, sizeof key);
    void **chosen = map_slot(&builder->union_members, (Text){kept, sizeof key});
    if (*chosen && *chosen != level->member)
        erase_items(builder, level->offset, level->type->size);
    *chosen = level->member;
}

// A flexible array member can grow only at the very end of a static object.
static bool can_grow(Builder *builder, const Type *array) {
    for (size_t i = 1; i < builder->levels.count; i++) {
        const Level *level = &builder->levels.items[i];
        if (level->type == array)
            break;
        bool is_last = level->kind == LEVEL_RECORD &&
                       (!level->member->next || level->type->kind == TYPE_UNION);
        if (!builder->is_static || !is_last) {
            error_at(
                builder->location,
                "a flexible array member can be initialized only at the end of a static object");
            return false;
        }
    }
    return true;
}

// The array without a length now has at least this many elements.
static void grow(Builder *builder, const Type *array, uint64_t offset, uint64_t length) {
    if (array == builder->type) {
        builder->open_length = MAX(builder->open_length, length);
    } else if (array != builder->flexible_array || offset != builder->flexible_offset) {
        builder->flexible_array = array;
        builder->flexible_offset = offset;
        if (can_grow(builder, array))
            note_extension(builder->location, "initializing a flexible array member");
    }
    builder->size = MAX(builder->size, offset + length * array->base->size);
}

// The part that the top level, which is not full, is about to fill.
static Part enter_part(Builder *builder) {
    const Level *level = top(builder);
    if (level->kind == LEVEL_SINGLE)
        return (Part){level->type, level->offset, level->member};
    if (level->kind == LEVEL_RECORD) {
        if (level->type->kind == TYPE_UNION)
            choose_union_member(builder, level);
        return (Part){level->member->type, level->offset + level->member->offset, level->member};
    }
    if (!level->type->is_complete)
        grow(builder, level->type, level->offset, level->index + 1);
    return (Part){level->type->base, level->offset + level->index * level->type->base->size, NULL};
}

static void report_excess(Builder *builder) {
    Level *level = top(builder);
    if (level->kind != LEVEL_IGNORED && !level->has_overflowed)
        warning_at(WARNING_CONSTRAINT, builder->location,
                   "excess elements in the initializer of %s", quote_type(level->type));
    level->has_overflowed = true;
}

// Leaves the aggregates that are full and had no braces of their own. False if no place is left.
static bool find_next_part(Builder *builder) {
    bool is_lost = builder->is_lost, is_designated = builder->is_designating;
    builder->is_designating = builder->is_lost = false;
    if (is_lost)
        return false;
    while (is_full(top(builder)) && !top(builder)->is_braced) {
        builder->levels.count--;
        advance(top(builder));
    }
    if (is_full(top(builder)))
        report_excess(builder);
    else if (top(builder)->kind == LEVEL_RECORD && top(builder)->type->tag->needs_designators &&
             !is_designated)
        warning_at(WARNING_DESIGNATED_INIT, builder->location,
                   "%s is declared 'designated_init', so write '.member =' before this value",
                   quote_type(top(builder)->type));
    return !is_full(top(builder));
}

static void finish_ranges(Builder *builder) {
    while (builder->ranges.count && VECTOR_LAST(builder->ranges).braces == builder->braces)
        repeat_items(builder, VECTOR_POP(builder->ranges));
}

void begin_initializer(Builder *builder, Type *type, bool is_static, Location location) {
    *builder =
        (Builder){.type = type, .is_static = is_static, .location = location, .size = type->size};
    if (!type->is_complete && !is_array(type)) // which the caller reports
        type = ERROR_TYPE;
    push_level(builder, is_error(type) ? LEVEL_IGNORED : LEVEL_SINGLE, (Part){.type = type}, true);
}

void open_brace(Builder *builder, Location location) {
    builder->location = location;
    builder->braces++;
    if (!find_next_part(builder)) {
        push_level(builder, LEVEL_IGNORED, (Part){.type = ERROR_TYPE}, true);
        return;
    }
    Part part = enter_part(builder);
    if (is_aggregate(part.type))
        erase_items(builder, part.offset, part.type->size);
    else if (builder->braces > 1 && !is_error(part.type))
        warning_at(WARNING_UNNAMED, location, "braces around a scalar initializer");
    descend(builder, part, true);
}

static void leave_unbraced_levels(Builder *builder) {
    while (!top(builder)->is_braced)
        builder->levels.count--;
}

void close_brace(Builder *builder) {
    check_closed_levels(builder);
    leave_unbraced_levels(builder);
    builder->levels.count--;
    builder->braces--;
    builder->is_designating = builder->is_lost = false;
    advance(top(builder));
    finish_ranges(builder);
}

// Designators.

// The level that the next designator chooses a part of, or NULL if it is to be ignored.
static Level *designated_level(Builder *builder, Location location) {
    builder->location = location;
    if (builder->is_lost)
        return NULL;
    if (builder->is_designating)
        descend(builder, enter_part(builder), false);
    else
        leave_unbraced_levels(builder);
    top(builder)->is_designated = true;
    builder->is_designating = builder->is_lost = true; // until the designator proves right
    return top(builder)->kind == LEVEL_IGNORED ? NULL : top(builder);
}

void designate_member(Builder *builder, const Name *name, Location location) {
    Level *level = designated_level(builder, location);
    if (!level)
        return;
    if (level->kind != LEVEL_RECORD) {
        error_at(location, "a member's name cannot designate a part of %s",
                 quote_type(level->type));
        return;
    }
    Member *member = find_member(level->type->tag, name);
    if (!member) {
        report_unknown_member(level->type, name, location);
        return;
    }
    level->member = member;
    builder->is_lost = false;
    if (!member->name) // it is inside this anonymous one
        designate_member(builder, name, location);
}

static bool evaluate_index(const Type *array, Expr *written, uint64_t *index) {
    Bits value;
    if (!require_integer_constant(written, "the index in a designator", &value))
        return false;
    uint64_t length =
        array->is_complete ? array->length : largest_object_size() / 8 / MAX(array->base->size, 1);
    if (wide_of(value) >= length) {
        error_in(written->range, "this index is outside the bounds of %s", quote_type(array));
        return false;
    }
    *index = value.low;
    return true;
}

void designate_index(Builder *builder, Expr *first, Expr *last) {
    Level *level = designated_level(builder, first->range.start);
    if (!level)
        return;
    if (!is_array(level->type)) {
        error_in(first->range, "an index cannot designate a part of %s", quote_type(level->type));
        return;
    }
    uint64_t low, high;
    if (!evaluate_index(level->type, first, &low) ||
        !evaluate_index(level->type, last ? last : first, &high))
        return;
    if (high < low) {
        error_in(first->range, "this range of indices is empty");
        return;
    }
    if (high > low) {
        end_run(builder);
        VECTOR_PUSH(builder->ranges, (IndexRange){builder->items.count, builder->braces, high - low,
                                                  level->type->base->size});
    }
    level->index = high;
    builder->is_lost = false;
}

// Values.

static bool is_string_for(const Expr *value, const Type *type) {
    return value->kind == EXPR_STRING && is_array(type) && is_integer(type->base);
}

static Expr *with_reversed_characters(const Expr *value) {
    const StringLiteral *string = value->string;
    uint64_t last = value->type->base->size - 1;
    char *bytes = arena_copy(unit.tree, string->bytes, string->size);
    for (uint64_t i = 0; i < string->size; i++)
        bytes[i] = string->bytes[i ^ last];
    return new_string(bytes, string->size, value->type->base, value->location);
}

static void store_string(Builder *builder, Part part, Expr *value) {
    const Type *element = part.type->base, *character = value->type->base;
    bool suits = character->size == 1 ? type_is(element, CHARACTER_KIND)
                                      : unqualified_types_are_compatible(element, character);
    if (!suits) {
        error_in(value->range, "an array of %s cannot be initialized from a string of %s",
                 quote_type(element), quote_type(character));
        return;
    }
    if (value->is_parenthesized)
        note_extension(value->range.start, "initializing an array from a string in parentheses");
    uint64_t size = value->string->size;
    if (!part.type->is_complete) {
        grow(builder, part.type, part.offset, value->type->length);
    } else {
        if (size - character->size > part.type->size)
            warning_in(WARNING_CONSTRAINT, value->range, "this string is too long for %s",
                       quote_type(part.type));
        size = MIN(size, part.type->size);
        erase_items(builder, part.offset, part.type->size);
    }
    if (is_reversed(element))
        value = with_reversed_characters(value);
    store_item(builder,
               (InitializerItem){.offset = part.offset, .size = size, .count = 1, .value = value});
}

// constexpr allows no conversion that changes the value.
static void check_exact(const Expr *value, const Expr *converted, const Member *field) {
    Bits back;
    if (!is_number(value) || !is_number(converted) || is_pointer(converted->type))
        return;
    fold_conversion(converted->value, converted->type, value->type, &back);
    bool is_exact = is_integer(converted->type)
                        ? is_integer(value->type) &&
                              integer_fits(value->value, value->type,
                                           field ? field->bit_width : converted->type->width,
                                           converted->type->is_unsigned)
                        : wide_of(back) == wide_of(value->value);
    if (!is_exact)
        error_in(value->range, "a constexpr %s %s cannot hold exactly this value",
                 field ? "bit-field of type" : "of type", quote_type(converted->type));
}

// Only the last element of [first ... last] is stored, but a range of scalars is one span.
static InitializedSpan span_of(const Builder *builder, Part part, const Expr *value) {
    const Member *field = part.member && part.member->is_bit_field ? part.member : NULL;
    uint64_t start = 8 * part.offset + (field ? field->bit_offset : 0);
    uint64_t end = start + (field ? field->bit_width : 8 * part.type->size);
    if (builder->ranges.count == 1 && 8 * builder->ranges.items[0].stride == end - start)
        start -= builder->ranges.items[0].copies * (end - start);
    return (InitializedSpan){start, end, value->range.start, value->has_effects};
}

static void store_value(Builder *builder, Part part, Expr *value) {
    const Member *field = part.member && part.member->is_bit_field ? part.member : NULL;
    Expr *converted = is_array(part.type)
                          ? value
                          : convert_as_if_assigned(field ? fit_to_bit_field(value, field) : value,
                                                   part.type, (Purpose){.kind = TO_INITIALIZE});
    if (is_invalid(converted))
        return;
    if (builder->is_constexpr)
        check_exact(rvalue(value), converted, field);
    if (is_array(part.type) && !part.type->is_complete)
        grow(builder, part.type, part.offset, value->type->length);
    if (builder->braces && (converted->has_effects || builder->spans.count ||
                            warning_is_enabled(WARNING_OVERRIDE_INIT)))
        note_initialized(builder, span_of(builder, part, value));
    store_item(builder, (InitializerItem){part.offset, converted->type->size, 1, field, converted,
                                          is_reversed(part.type)});
}

// Whether the value is for all of this aggregate, and not for its first part.
static bool fills_whole(const Builder *builder, const Type *type, const Expr *value) {
    if (is_vector(type))
        return is_vector(value->type);
    // GNU C lets a compound literal initialise a static array.
    bool is_literal =
        value->kind == EXPR_COMPOUND_LITERAL || (value->kind == EXPR_SYMBOL && value->initializer);
    return (is_record(type) || (is_literal && builder->is_static && !is_reversed(type))) &&
           unqualified_types_are_compatible(type, value->type);
}

static void note_elision(Builder *builder) {
    Level *level = top(builder);
    while (!level->is_braced)
        level--;
    if (!level->first_elision)
        level->first_elision = builder->location;
}

static void place_value(Builder *builder, Expr *value) {
    for (;;) {
        Part part = enter_part(builder);
        if (is_string_for(value, part.type)) {
            store_string(builder, part, value);
        } else if (!is_aggregate(part.type) || fills_whole(builder, part.type, value) ||
                   (!builder->braces && !is_array(part.type))) {
            store_value(builder, part, value);
        } else if (is_invalid(value)) { // so it is not known how many parts it was meant for
            leave_unbraced_levels(builder);
            top(builder)->has_overflowed = true;
        } else if (!builder->braces) {
            error_in(value->range, "an array needs an initializer in braces%s",
                     is_integer(part.type->base) ? " or a string literal" : "");
        } else {
            note_elision(builder);
            descend(builder, part, false);
            if (!is_full(top(builder)))
                continue;
            report_excess(builder);
        }
        advance(top(builder));
        return;
    }
}

void add_value(Builder *builder, Expr *value) {
    builder->location = value->range.start;
    Level *level = top(builder);
    if (level->is_braced && level->kind == LEVEL_ARRAY && !level->index &&
        !builder->is_designating && is_string_for(value, level->type)) {
        // As in char s[] = {"..."}.
        store_string(builder, (Part){level->type, level->offset, NULL}, value);
        level->index = UINT64_MAX;
    } else if (find_next_part(builder)) {
        place_value(builder, value);
    }
    builder->value_count++;
    builder->latest_is_zero = value->kind == EXPR_INTEGER && !wide_of(value->value);
    finish_ranges(builder);
}

Initializer *finish_initializer(Builder *builder, Type **type) {
    *type = builder->type;
    if (is_array(*type) && !(*type)->is_complete) {
        if (!builder->open_length && !has_reported_error_since(builder->location))
            note_extension(builder->location, "arrays of length zero");
        *type = array_of((*type)->base, builder->open_length);
    }
    end_run(builder);
    if (builder->needs_sorting)
        settle_items(builder);
    Initializer *initializer = NEW_IN_TREE(Initializer);
    initializer->items =
        arena_copy(unit.tree, builder->items.items, builder->items.count * sizeof(InitializerItem));
    initializer->count = builder->items.count;
    initializer->size = builder->size;
    initializer->setup = builder->setup;
    if (builder->is_out_of_order)
        check_overrides(builder);
    VECTOR_FREE(builder->spans);
    VECTOR_FREE(builder->levels);
    VECTOR_FREE(builder->items);
    VECTOR_FREE(builder->ranges);
    VECTOR_FREE(builder->postponed);
    buffer_free(&builder->packed);
    map_free(&builder->union_members);
    return initializer;
}

Initializer *scalar_initializer(Type *type, Expr *value) {
    Initializer *initializer = NEW_IN_TREE(Initializer);
    InitializerItem *item = NEW_IN_TREE(InitializerItem);
    *item = (InitializerItem){.size = type->size, .count = 1};
    item->value = convert_as_if_assigned(value, type, (Purpose){.kind = TO_INITIALIZE});
    *initializer = (Initializer){.items = item, .count = 1, .size = type->size};
    return initializer;
}

Expr *build_compound_literal(Type *type, Initializer *initializer, bool is_static,
                             Location location) {
    if (is_error(type))
        return error_expr(location);
    Symbol *symbol = is_static ? new_symbol(SYMBOL_STATIC, NULL, type, location)
                               : new_hidden_variable(type, location);
    symbol->is_defined = symbol->is_used = true;
    Expr *literal = new_variable(symbol, location);
    literal->initializer = initializer;
    if (is_static) {
        add_static(symbol, initializer);
        return literal;
    }
    literal->kind = EXPR_COMPOUND_LITERAL;
    literal->has_effects |= initializer->setup != NULL;
    for (size_t i = 0; i < initializer->count; i++)
        literal->has_effects |= initializer->items[i].value->has_effects;
    return literal;
}

Expr *build_union_value(Type *type, Member *member, Expr *value) {
    Builder builder;
    begin_initializer(&builder, type, false, value->location);
    store_value(&builder, (Part){member->type, 0, member}, value);
    return build_compound_literal(type, finish_initializer(&builder, &type), false,
                                  value->location);
}
