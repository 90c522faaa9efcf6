// The list of values that an initialiser stores. Items nearly always arrive in order and apart,
// and are then just appended. Only when a designator goes back is the list sorted at the end.
//
// An item and its expression take some hundred bytes, which is too much for a file that was turned
// into an array of millions. So the rest of a long run of numbers is packed into one string.
#include "cc1/sema/constants/constant.h"
#include "cc1/sema/declarations/initializer.h"
#include "cc1/sema/expressions/expression.h"

enum { LONGEST_PLAIN_RUN = 1024 };

typedef InitializerBuilder Builder;
typedef InitializerItem Item;

void end_run(Builder *builder) {
    uint64_t size = builder->packed.length;
    builder->run_length = builder->packed.length = 0;
    if (!size)
        return;
    const char *bytes = arena_copy(unit.tree, builder->packed.bytes, size);
    VECTOR_PUSH(builder->items,
                (Item){builder->reached_bit / 8 - size, size, 1, NULL,
                       .value = new_string(bytes, size, CHAR_TYPE, builder->location)});
}

static bool continues_run(const Builder *builder, const Item *item) {
    return builder->is_static && !builder->ranges.count && item->value && is_number(item->value) &&
           is_real(item->value->type) && item->size <= sizeof(uint64_t) && item->count == 1 &&
           !item->bit_field && !item->is_reversed && first_bit(item) == builder->reached_bit;
}

static void append_item(Builder *builder, Item item) {
    if (!item.size) {
        if (item.value && item.value->has_effects)
            builder->setup = new_sequence(builder->setup, item.value);
        return;
    }
    if (!continues_run(builder, &item)) {
        end_run(builder);
    } else if (++builder->run_length > LONGEST_PLAIN_RUN) {
        put_bytes(&builder->packed, &item.value->value.low, item.size);
        builder->reached_bit = end_bit(&item);
        return;
    }
    builder->needs_sorting |= !item.value || first_bit(&item) < builder->reached_bit;
    builder->reached_bit = MAX(builder->reached_bit, end_bit(&item));
    VECTOR_PUSH(builder->items, item);
}

void erase_items(Builder *builder, uint64_t offset, uint64_t size) {
    if (8 * offset < builder->reached_bit || builder->ranges.count)
        append_item(builder, (Item){.offset = offset, .size = size, .count = 1});
}

// What is left of an item between two bits, or one without a value. Only strings and repeated
// values come apart.
static Item part_of_item(Builder *builder, Item *whole, uint64_t start, uint64_t end) {
    Item item = *whole;
    if (!item.value || (start == first_bit(whole) && end == end_bit(whole)))
        return item;
    uint64_t skipped = start / 8 - item.offset, size = (end - start) / 8;
    item.offset += skipped;
    if (item.value->kind == EXPR_STRING) {
        const StringLiteral *string = item.value->string;
        item.value = new_string(string->bytes + skipped, string->size - skipped,
                                item.value->type->base, item.value->location);
        item.size = size;
    } else if (item.count > 1 && skipped % item.size == 0 && size >= item.size) {
        if (item.value->has_effects)
            item.value = whole->value = save_value(item.value, &builder->setup);
        item.count = size / item.size;
    } else {
        item.value = NULL;
    }
    return item;
}

// As can happen when a union is read through another member than the one that it was given.
static bool cuts_a_number(const Item *item, uint64_t start, uint64_t end) {
    uint64_t width = item->bit_field ? item->bit_field->bit_width : 8 * item->size;
    return item->value->kind != EXPR_STRING &&
           ((start - first_bit(item)) % width || (end - start) % width);
}

// A struct, array or vector whose value is known is replaced by the items that lie within it.
static bool store_known_aggregate(Builder *builder, Item whole) {
    const Expr *source = whole.value;
    while (source->kind == EXPR_REINTERPRET && is_vector(source->operand->type))
        source = source->operand;
    KnownPlace place;
    if (!find_known_place(source, &place))
        return false;
    if (!builder->is_constexpr && !(source->kind == EXPR_SYMBOL && source->symbol->is_constexpr))
        note_extension(source->range.start, "an aggregate's value in a static initializer");
    erase_items(builder, whole.offset, whole.size);
    for (size_t i = 0; i < place.initializer->count; i++) {
        Item item = place.initializer->items[i];
        uint64_t start = MAX(first_bit(&item), 8 * place.offset);
        uint64_t end = MIN(end_bit(&item), 8 * (place.offset + whole.size));
        if (start >= end)
            continue;
        if (cuts_a_number(&item, start, end))
            return false;
        item = part_of_item(builder, &item, start, end);
        item.offset += whole.offset - place.offset;
        store_item(builder, item);
    }
    return true;
}

static bool store_constant(Builder *builder, Item item) {
    const Expr *value = item.value;
    Constant constant;
    if (!is_scalar(value->type))
        return store_known_aggregate(builder, item);
    if (!evaluate_constant(value, &constant) ||
        (constant.kind != CONSTANT_NUMBER && (item.bit_field || builder->is_constexpr)))
        return false;
    if (value->kind == EXPR_CALL ||
        (value->is_lvalue && !(value->kind == EXPR_SYMBOL && value->symbol->is_constexpr)))
        pedantic_at(value->range.start, "this initializer is not a constant expression");
    if (!is_complex(value->type)) {
        append_item(builder, item);
        return true;
    }
    Type *part = value->type->base;
    for (uint64_t i = 0; i < 2 * item.count; i++)
        append_item(builder, (Item){item.offset + i * part->size, part->size, 1, NULL,
                                    new_number(part, i % 2 ? constant.imaginary : constant.value,
                                               value->location),
                                    item.is_reversed});
    return true;
}

void store_item(Builder *builder, Item item) {
    const Expr *value = item.value;
    if (is_invalid(value))
        return;
    if (builder->is_static && value->has_overflowed)
        pedantic_at(value->range.start, "overflow in a constant expression");
    if (!builder->is_static && !is_at_least(C99) && builder->levels.count > 1 &&
        !is_scalar(builder->type) && value->kind != EXPR_STRING &&
        !evaluate_constant(value, &(Constant){0}))
        note_feature(C99, value->range.start,
                     "a value that is not constant in an initializer list");
    if (!builder->is_static || is_number(value) || value->kind == EXPR_STRING) {
        append_item(builder, item);
    } else if (!store_constant(builder, item)) {
        error_in(value->range, "the initializer of a %s object must be a constant",
                 builder->is_constexpr ? "constexpr" : "static");
        if (is_too_long_to_evaluate(value))
            note_in(
                value->range,
                "with addresses or const variables in it, a constant may have at most %d levels and %d operations",
                DEEPEST_EVALUATION, MOST_STEPS);
    }
}

// Ranges. An item that fills its element only has its count raised, but any other must be copied.
// The outermost ranges leave that until the end, when it is known that there are not too many.

static bool fills_element(const Item *item, IndexRange range) {
    return !item->bit_field && item->size * item->count == range.stride &&
           (!item->value || is_scalar(item->value->type));
}

static void append_copies(Builder *builder, Item item, IndexRange range) {
    for (uint64_t i = 0; i <= range.copies; i++, item.offset += range.stride)
        VECTOR_PUSH(builder->items, item);
}

// Puts in place of one element's item the items for all elements of the range.
static void repeat_item(Builder *builder, Item item, IndexRange range) {
    item.offset -= range.copies * range.stride;
    if (fills_element(&item, range)) {
        item.count *= range.copies + 1;
        VECTOR_PUSH(builder->items, item);
        return;
    }
    if (item.value && item.value->has_effects)
        item.value = save_value(item.value, &builder->setup);
    if (builder->ranges.count) {
        append_copies(builder, item, range);
        return;
    }
    range.first_item = builder->items.count;
    VECTOR_PUSH(builder->postponed, range);
    VECTOR_PUSH(builder->items, item);
    builder->postponed_copies += range.copies;
}

// The ranges that are still open will copy the copies.
static bool has_room_for(const Builder *builder, IndexRange range) {
    uint64_t made = 0;
    for (size_t i = range.first_item; i < builder->items.count; i++)
        if (!fills_element(&builder->items.items[i], range))
            made += MIN(range.copies, MOST_COPIED_VALUES) + 1;
    for (size_t i = 0; i < builder->ranges.count && made <= MOST_COPIED_VALUES; i++)
        made *= MIN(builder->ranges.items[i].copies, MOST_COPIED_VALUES) + 1;
    return builder->postponed_copies + made <= MOST_COPIED_VALUES;
}

void report_long_range(Location location) {
    error_at(location, "a range designator may make at most %d values", MOST_COPIED_VALUES);
}

void repeat_items(Builder *builder, IndexRange range) {
    size_t count = builder->items.count - range.first_item;
    if (!count)
        return;
    if (!has_room_for(builder, range)) {
        report_long_range(builder->location);
        builder->items.count = range.first_item;
        builder->postponed.count = 0;
        return;
    }
    const Item *originals =
        arena_copy(unit.tree, builder->items.items + range.first_item, count * sizeof(Item));
    builder->items.count = range.first_item;
    builder->needs_sorting = true;
    for (size_t i = 0; i < count; i++)
        repeat_item(builder, originals[i], range);
}

static void make_postponed_copies(Builder *builder) {
    Item *items = builder->items.items;
    size_t count = builder->items.count, done = 0;
    memset(&builder->items, 0, sizeof builder->items);
    for (size_t i = 0; i < count; i++) {
        if (done < builder->postponed.count && builder->postponed.items[done].first_item == i)
            append_copies(builder, items[i], builder->postponed.items[done++]);
        else
            VECTOR_PUSH(builder->items, items[i]);
    }
    free(items);
}

// Overriding. The ends of all items cut the object into stretches. The items then claim the
// stretches that they cover, latest first, skipping over those that are already taken.

typedef struct Stretches {
    uint64_t *starts;
    size_t count;
    size_t *next_free; // a stretch that is free points at itself
    Item **owners;
} Stretches;

static int compare_bits(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static Stretches cut_into_stretches(const Item *items, size_t count) {
    Stretches stretches = {.starts = allocate_zeroed(2 * count + 1, sizeof(uint64_t))};
    for (size_t i = 0; i < count; i++) {
        stretches.starts[2 * i] = first_bit(&items[i]);
        stretches.starts[2 * i + 1] = end_bit(&items[i]);
    }
    qsort(stretches.starts, 2 * count, sizeof(uint64_t), compare_bits);
    for (size_t i = 0; i < 2 * count; i++)
        if (!i || stretches.starts[i] != stretches.starts[stretches.count - 1])
            stretches.starts[stretches.count++] = stretches.starts[i];
    stretches.owners = allocate_zeroed(stretches.count + 1, sizeof(Item *));
    stretches.next_free = allocate_zeroed(stretches.count + 1, sizeof(size_t));
    for (size_t i = 0; i < stretches.count; i++)
        stretches.next_free[i] = i;
    return stretches;
}

static size_t first_free(Stretches *stretches, size_t index) {
    size_t *next = stretches->next_free;
    while (next[index] != index)
        index = next[index] = next[next[index]];
    return index;
}

static void claim(Stretches *stretches, Item *item) {
    uint64_t start = first_bit(item), end = end_bit(item);
    const uint64_t *found =
        bsearch(&start, stretches->starts, stretches->count, sizeof start, compare_bits);
    for (size_t i = first_free(stretches, found - stretches->starts); stretches->starts[i] < end;
         i = first_free(stretches, i)) {
        stretches->owners[i] = item;
        stretches->next_free[i] = i + 1;
    }
}

void settle_items(Builder *builder) {
    if (builder->postponed.count)
        make_postponed_copies(builder);
    Item *items = builder->items.items;
    size_t count = builder->items.count;
    memset(&builder->items, 0, sizeof builder->items);
    Stretches stretches = cut_into_stretches(items, count);
    for (size_t i = count; i-- > 0;)
        claim(&stretches, &items[i]);
    for (size_t first = 0, end; first < stretches.count; first = end) {
        Item *owner = stretches.owners[first];
        for (end = first + 1; owner && stretches.owners[end] == owner;)
            end++;
        if (!owner)
            continue;
        Item part = part_of_item(builder, owner, stretches.starts[first], stretches.starts[end]);
        if (part.value)
            VECTOR_PUSH(builder->items, part);
    }
    free(stretches.starts);
    free(stretches.next_free);
    free(stretches.owners);
    free(items);
}
