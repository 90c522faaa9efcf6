// Which object an address lies in, and which objects can be reached only by name.
#pragma once

#include "cc1/ir/edit.h"

typedef enum ObjectKind {
    OBJECT_ANY,       // nothing is known
    OBJECT_SHARED,    // reached through a pointer, so its address has escaped
    OBJECT_PARAMETER, // the same, and older than this call
    OBJECT_SLOT,
    OBJECT_SYMBOL,
    OBJECT_FRESH, // the result of a call like malloc
} ObjectKind;

typedef struct Object {
    ObjectKind kind;
    Value origin;
} Object;

static inline bool is_named(Object object) {
    return object.kind == OBJECT_SLOT || object.kind == OBJECT_SYMBOL ||
           object.kind == OBJECT_FRESH;
}

Object object_of(const IrFunction *function, Value address);

// The first value of a phi that only moves along an array; or 0 for any other value.
Value start_of_walk(const IrFunction *function, Value value);

// Tells which slots escape, and clears `is_unshared` and `is_unchanged` in the symbols for which
// the function disproves them.
bool *find_escapes(const IrFunction *function, Arena *scratch);

// By SlotId: how many loads and copies name it as their source.
uint32_t *count_slot_readers(const IrFunction *function, Arena *scratch);

// By Value: whether it is a call that gives fresh memory, to which no other pointer is ever made.
bool *find_private_memory(const IrFunction *function, Arena *scratch);
