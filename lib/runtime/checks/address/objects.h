// Which object an address is in or beside, for a report.
#pragma once

#include "lib/runtime/checks/address/events.h"

typedef enum Storage {
    STORAGE_UNKNOWN,
    STORAGE_HEAP,
    STORAGE_FRAME,
    STORAGE_ALLOCA,
    STORAGE_STATIC,
} Storage;

typedef struct Object {
    Storage storage;
    uintptr_t start;
    size_t size;
    const CheckSite *site; // its declaration, if it has one
    EventId made, freed;
    bool is_dead; // it was freed, or its function has returned
} Object;

// Of the list's objects and `best`, the one that an access at the address most likely meant. Their
// starts are counted from `base`.
Object nearest_object(const GuardedObject *list, uintptr_t base, Storage storage, uintptr_t address,
                      Object best);

// Each gives STORAGE_UNKNOWN if it knows of none.
Object object_on_stack(uintptr_t address);
Object static_object(uintptr_t address);
Object object_near(uintptr_t address);
