// The whole program, as far as it is known as IR. link.c tells what is done with it.
#pragma once

#include "cc1/lto/stored_unit.h"

typedef struct LinkedUnit LinkedUnit;

// What the linker has decided about a global name.
typedef struct Resolution {
    const LinkedUnit *definer;              // NULL unless its definition is in IR that is taken in
    bool is_seen_outside;                   // by something other than that IR
    uint64_t common_size, common_alignment; // the largest that was asked for, or 0

    // For merge.c.
    const LinkedUnit *declarer; // the latest whose symbols were gone through
    bool is_thread_local, is_described;
} Resolution;

// A global symbol of an object's ordinary code.
typedef struct Entry {
    Resolution *resolution;
    bool is_definition; // and the one that the linker chose
} Entry;

struct LinkedUnit {
    StoredUnit stored;
    uint64_t number; // of its object, for the linker
    VECTOR(Entry) entries;
    IrSymbols owned; // those that it is to define, if they are still used
};

// What the program adds to an IrSymbol.
typedef struct Membership {
    const LinkedUnit *owner; // NULL if it is defined elsewhere, or was made at link time
    bool has_unique_name;    // in the whole program, though it may now be local
    bool is_shared;          // another unit's code or data mentions it
    bool is_met;             // by emit.c, in the unit that it is writing
} Membership;

typedef enum Product { PRODUCT_FIXED, PRODUCT_PIE, PRODUCT_SHARED } Product;

typedef struct Program {
    Product product;
    VECTOR(LinkedUnit *) units;
    Map resolutions;
    VECTOR(Membership) memberships; // by the symbols' indexes
    Origins *origins;
    Arena arena;
} Program;

extern Program program;

static inline Membership *membership_of(const IrSymbol *symbol) {
    while (program.memberships.count <= symbol->index)
        VECTOR_PUSH(program.memberships, (Membership){0});
    return &program.memberships.items[symbol->index];
}

// survey.c
void read_survey(Text survey);
Resolution *resolution_of(const char *name); // the name must last

// merge.c: drops the units that cannot be taken in, and reads the others.
void merge_units(void);

// emit.c
void find_shared_symbols(void);
void emit_unit(const LinkedUnit *unit, const char *path);
