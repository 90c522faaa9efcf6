// An interner keeps one record for each distinct spelling, so names compare as pointers and carry
// whatever a tool knows about them. The tool's record begins with an Interned:
//
//     typedef struct Name { Interned spelling; Macro *macro; } Name;
//     static Interner names = {.record_size = sizeof(Name)};
//     Name *name = intern(&names, text);
//
// The rest of a new record is zeroed. Records never move.
#pragma once

#include "lib/base/arena.h"
#include "lib/base/text.h"

typedef struct Interned {
    const char *text; // a copy, ended by NUL and padded to a multiple of sixteen bytes
    uint32_t length, hash;
} Interned;

typedef struct Interner {
    size_t record_size;
    Interned **slots; // NULL where free
    size_t count, capacity;
    Arena arena;
} Interner;

// Makes room for `count` names at once, which spares the growing.
void interner_reserve(Interner *interner, size_t count);
Interned *interner_add(Interner *interner, Text text, uint32_t hash);

static inline Text interned_text(const Interned *name) {
    return (Text){name->text, name->length};
}

static inline void *interner_find_hashed(const Interner *interner, Text text, uint32_t hash) {
    if (!interner->capacity)
        return NULL;
    for (size_t i = hash;; i++) {
        Interned *name = interner->slots[i & (interner->capacity - 1)];
        if (!name || (name->hash == hash && text_equal(interned_text(name), text)))
            return name;
    }
}

// The record of a spelling, or NULL if it has none yet.
static inline void *interner_find(const Interner *interner, Text text) {
    return interner_find_hashed(interner, text, text_hash(text));
}

static inline void *intern(Interner *interner, Text text) {
    uint32_t hash = text_hash(text);
    void *name = interner_find_hashed(interner, text, hash);
    return LIKELY(name) ? name : interner_add(interner, text, hash);
}
