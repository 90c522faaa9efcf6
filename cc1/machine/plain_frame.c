// The order of a frame at -O0. C leaves it open, but courses do not: a handout overflows a buffer
// into the flag beside it, or counts the bytes to the return address, and its answer is gcc's. So
// these rules were measured on gcc. From the top of the frame down:
//
//     int check(char *input) {          -4(%rbp)   total    scalars whose values meet after a
//         char name[10];                -8(%rbp)   i        branch or a loop, as declared
//         int flag = 0, total = 0;     -12(%rbp)   flag     other scalars, as first assigned
//         for (int i = 0; i < 9; i++)  -22(%rbp)   name     arrays, structs and what is pointed to
//             total += input[i];       -40(%rbp)   input    parameters, after a 16-byte boundary
//
// Large objects of inner blocks come after the other variables, the largest first. With any
// -fstack-protector all the variables are sorted in that way, and in a function that has a guard
// the arrays go above the rest. The compiler's own temporaries come last, where they move nothing.
#include "cc1/machine/frame.h"

enum { SMALLEST_SORTED_OBJECT = 32, SMALLEST_ARGUMENT = 4 };

// From the top of the frame down.
typedef enum Tier {
    TIER_GUARD,
    TIER_TEXT,
    TIER_BUFFERS,
    TIER_VALUES,
    TIER_OBJECTS,
    TIER_BY_SIZE,
    TIER_ARGUMENTS,
    TIER_TEMPORARIES,
} Tier;

typedef struct Entry {
    SlotId id;
    Tier tier;
    bool is_sorted, is_value;
    uint32_t alignment;
    uint64_t size, turn;
} Entry;

// What the code does with a scalar variable.
typedef struct Usage {
    uint32_t first_store; // counted from 1 in the order of the code
    BlockId last_stored_in;
    bool has_several_sources; // it is stored to in more than one block, or after it is read
    bool is_read_elsewhere;   // than in a block that has just stored to it
} Usage;

static Usage *survey_values(const IrFunction *function, Arena *arena) {
    Usage *usages = ARENA_ARRAY(arena, Usage, function->slots.count);
    uint32_t stores = 0;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *access = ir_at(function, value);
            if (access->opcode != IR_LOAD && access->opcode != IR_STORE)
                continue;
            const Instruction *address = ir_at(function, ir_operands(access)[0]);
            if (address->opcode != IR_SLOT)
                continue;
            Usage *usage = &usages[address->slot];
            if (usage->last_stored_in == block)
                continue;
            if (access->opcode == IR_LOAD) {
                usage->is_read_elsewhere = true;
                continue;
            }
            usage->has_several_sources |= usage->first_store || usage->is_read_elsewhere;
            usage->first_store = usage->first_store ? usage->first_store : ++stores;
            usage->last_stored_in = block;
        }
    }
    return usages;
}

static uint64_t turn_of_value(SlotId id, Usage usage) {
    if (usage.has_several_sources && usage.is_read_elsewhere)
        return id;
    return usage.first_store ? ((uint64_t)usage.first_store << 32) : UINT64_MAX;
}

static Tier tier_of(const MachineFunction *function, SlotId id) {
    const Slot *slot = &function->ir->slots.items[id];
    if (id == function->guard_slot)
        return TIER_GUARD;
    if (slot->role == SLOT_ARGUMENT)
        return TIER_ARGUMENTS;
    if (function->guard_slot && slot->is_buffer && slot->holds_text)
        return TIER_TEXT;
    if (function->guard_slot && slot->is_buffer &&
        function->ir->settings->stack_protection > PROTECT_BUFFERS)
        return TIER_BUFFERS;
    if (slot->role == SLOT_TEMPORARY)
        return TIER_TEMPORARIES;
    if (function->ir->settings->stack_protection ||
        (slot->role == SLOT_INNER_OBJECT && slot->size >= SMALLEST_SORTED_OBJECT))
        return TIER_BY_SIZE;
    return slot->role == SLOT_VALUE ? TIER_VALUES : TIER_OBJECTS;
}

static int compare_entries(const void *a, const void *b) {
    const Entry *first = a, *second = b;
    if (first->tier != second->tier)
        return first->tier < second->tier ? -1 : 1;
    bool is_earlier =
        first->turn != second->turn ? first->turn < second->turn : first->id < second->id;
    if (!first->is_sorted)
        return is_earlier ? -1 : 1;
    if (first->size != second->size)
        return first->size > second->size ? -1 : 1;
    if (first->alignment != second->alignment)
        return first->alignment < second->alignment ? -1 : 1;
    if (first->is_value != second->is_value)
        return first->is_value ? -1 : 1;
    return is_earlier ? 1 : -1;
}

// Most functions have a handful of variables, for which qsort is mostly overhead.
static void sort_entries(Entry *entries, size_t count) {
    enum { HANDFUL = 24 };
    if (count > HANDFUL) {
        qsort(entries, count, sizeof *entries, compare_entries);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        Entry entry = entries[i], *place = &entries[i];
        for (; place > entries && compare_entries(&entry, place - 1) < 0; place--)
            *place = place[-1];
        *place = entry;
    }
}

static bool takes_room(const Slot *slot) {
    return !slot->is_dead && !slot->is_parameter;
}

// All but the temporaries, in order.
static size_t list_variables(const MachineFunction *function, Entry *entries) {
    const IrFunction *ir = function->ir;
    size_t count = 0, values = 0;
    for (SlotId id = 1; id < ir->slots.count; id++) {
        const Slot *slot = &ir->slots.items[id];
        Tier tier = tier_of(function, id);
        if (!takes_room(slot) || tier == TIER_TEMPORARIES)
            continue;
        bool is_sorted = tier == TIER_TEXT || tier == TIER_BUFFERS || tier == TIER_BY_SIZE;
        entries[count++] = (Entry){
            id,         tier, is_sorted, slot->role == SLOT_VALUE, alignment_in_frame(ir, slot),
            slot->size, id};
        values += slot->role == SLOT_VALUE;
    }
    const Usage *usages = values > 1 ? survey_values(ir, function->arena) : NULL;
    for (Entry *entry = entries; usages && entry < entries + count; entry++)
        if (entry->is_value)
            entry->turn = turn_of_value(entry->id, usages[entry->id]);
    sort_entries(entries, count);
    return count;
}

// A small parameter may go into the padding that a larger one has left above itself.
static uint64_t stack_arguments(MachineFunction *function, const Entry *entry, const Entry *end,
                                uint64_t depth) {
    uint64_t gap_top = 0, gap_bottom = 0;
    for (; entry < end; entry++) {
        Slot slot = function->ir->slots.items[entry->id];
        slot.is_aggregate &= slot.size >= backend.stack_alignment;
        if (slot.size & (slot.size - 1))
            slot.size = align_up(slot.size, word_size());
        slot.alignment = MAX(slot.alignment, SMALLEST_ARGUMENT);
        uint64_t place = depth_of_slot(function->ir, &slot, gap_top);
        if (place && place <= gap_bottom) {
            gap_top = place;
        } else {
            place = depth_of_slot(function->ir, &slot, depth);
            if (place - depth >= MAX(slot.size, SMALLEST_ARGUMENT) + SMALLEST_ARGUMENT) {
                gap_top = depth;
                gap_bottom = place - slot.size;
            }
            depth = place;
        }
        function->places.items[entry->id].offset = -(int64_t)place;
    }
    return depth;
}

uint64_t stack_plain_slots(MachineFunction *function, uint64_t top) {
    const IrFunction *ir = function->ir;
    Entry *entries = ARENA_ARRAY(function->arena, Entry, ir->slots.count), *entry = entries;
    const Entry *end = entries + list_variables(function, entries);
    uint64_t depth = top;
    for (; entry < end && entry->tier != TIER_ARGUMENTS; entry++) {
        depth = depth_of_slot(ir, &ir->slots.items[entry->id], depth);
        function->places.items[entry->id].offset = -(int64_t)depth;
    }
    if (entry > entries && entry < end)
        depth = align_up(depth, backend.stack_alignment);
    depth = stack_arguments(function, entry, end, depth);
    for (SlotId id = 1; id < ir->slots.count; id++) {
        if (!takes_room(&ir->slots.items[id]) || tier_of(function, id) != TIER_TEMPORARIES)
            continue;
        depth = depth_of_slot(ir, &ir->slots.items[id], depth);
        function->places.items[id].offset = -(int64_t)depth;
    }
    return depth;
}
