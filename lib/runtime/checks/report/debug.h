// Reading the running program's own debug information, from the files that it was loaded from.
#pragma once

#include "lib/runtime/checks/report/reporter.h"

// This comes second, since it brings in headers of the C library.
#include "lib/dwarf/lines.h"

// ---- modules.c

typedef enum SectionId {
    SECTION_INFO,
    SECTION_ABBREVIATIONS,
    SECTION_UNIT_RANGES,
    SECTION_LINES,
    SECTION_STRINGS,
    SECTION_LINE_STRINGS,
    SECTION_RANGES,
    SECTION_OLD_RANGES,
    SECTION_LOCATIONS,
    SECTION_OLD_LOCATIONS,
    SECTION_COUNT
} SectionId;

// The executable, or a shared library. Its tables have addresses less `bias`.
typedef struct Module {
    struct Module *next;
    const char *path; // empty for the executable
    uintptr_t bias;
    int64_t modified;
    Text file, sections[SECTION_COUNT];
    Text symbols, symbol_names;
    uint64_t runtime_start, runtime_size; // where the code of this runtime is
    struct Unit *units;                   // those that have been read
    const struct KnownPlace *places[64];  // by a hash of the address
} Module;

// NULL if the address is in none.
Module *module_at(uintptr_t address);
const char *function_symbol_at(const Module *module, uint64_t address);

// ---- entries.c

// What was compiled from one source file.
typedef struct Unit {
    struct Unit *next;
    Module *module;
    DwarfInput input;
    uint64_t offset, base_address;
    FormSizes sizes;
    Reader entries;
    VECTOR(Reader) abbreviations; // by code
    const char *folder;
    bool keeps_variables; // each is in its place at every moment, as mini has them at -O0
    LineHeader lines;
} Unit;

// One entry of .debug_info: a function, a scope, a variable, a type or a part of one.
typedef struct DebugEntry {
    Unit *unit;
    uint64_t tag; // 0 if there is no entry
    bool has_children;
    Reader shape, values; // at its first attribute
    Reader after;         // at its first child, or else at what follows it
} DebugEntry;

// The unit that has the code at an address, or NULL.
Unit *unit_at(Module *module, uint64_t address);

DebugEntry root_entry(Unit *unit);
DebugEntry first_child(const DebugEntry *parent);
DebugEntry next_sibling(const DebugEntry *entry);
#define FOR_EACH_CHILD(child, parent)                                                              \
    for (DebugEntry child = first_child(parent); child.tag; child = next_sibling(&child))

// Its `form` is 0 if the entry has no such attribute.
FormValue attribute_of(const DebugEntry *entry, uint64_t wanted);
DebugEntry referred_entry(const DebugEntry *entry, uint64_t attribute);
const char *name_of(const DebugEntry *entry); // or NULL

static inline uint64_t number_of(const DebugEntry *entry, uint64_t attribute) {
    return attribute_of(entry, attribute).number;
}

// ---- scopes.c

enum { DEEPEST_SCOPE = 48 };

// The function that holds an address, and then the blocks and inlined calls, from the outside in.
typedef struct Scopes {
    DebugEntry items[DEEPEST_SCOPE];
    size_t count;
} Scopes;

void find_scopes(Scopes *scopes, Unit *unit, uint64_t address);

// The expression that says where a variable is, while the code is at that address. It may be empty.
Reader location_of(const DebugEntry *variable, uint64_t address);
