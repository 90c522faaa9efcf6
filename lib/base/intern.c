// Open addressing with linear probing, kept at most half full. The look-up is in the header, where
// a scanner can inline it.
#include "lib/base/intern.h"

#include "lib/base/memory.h"

enum { SMALLEST_CAPACITY = 64, PADDING = 16 };

static void place(Interner *interner, Interned *name) {
    size_t mask = interner->capacity - 1, i = name->hash & mask;
    while (interner->slots[i])
        i = (i + 1) & mask;
    interner->slots[i] = name;
}

void interner_reserve(Interner *interner, size_t count) {
    Interned **old_slots = interner->slots;
    size_t old_capacity = interner->capacity;
    if (2 * count <= old_capacity)
        return;
    interner->capacity = SMALLEST_CAPACITY;
    while (interner->capacity < 2 * count)
        interner->capacity *= 2;
    interner->slots = allocate_zeroed(interner->capacity, sizeof(Interned *));
    for (size_t i = 0; i < old_capacity; i++)
        if (old_slots[i])
            place(interner, old_slots[i]);
    free(old_slots);
}

// The spelling sits right after its record, where the same cache line often holds both.
Interned *interner_add(Interner *interner, Text text, uint32_t hash) {
    interner_reserve(interner, ++interner->count);
    size_t padded_length = align_up(text.length + 1, PADDING);
    Interned *name = arena_allocate(&interner->arena, interner->record_size + padded_length);
    char *copy = (char *)name + interner->record_size;
    if (text.length)
        memcpy(copy, text.bytes, text.length);
    *name = (Interned){copy, text.length, hash};
    place(interner, name);
    return name;
}
