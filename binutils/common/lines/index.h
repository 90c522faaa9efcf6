// What has been learnt of a file's DWARF: its units and, for those that have been asked about,
// where their functions and variables lie. libdw's own look-up by address needs .debug_aranges,
// which clang leaves out.
#pragma once

#include "binutils/common/lines/ranges.h"
#include "binutils/common/object/object.h"

#include <elfutils/libdw.h>

#define NO_CALLER SIZE_MAX

typedef struct Function {
    Dwarf_Die entry;
    size_t caller;    // if this is an inlined copy, the function that holds it
    uint64_t start;   // of its first range
    const char *name; // set when the function is first found
} Function;

typedef struct Unit {
    Dwarf_Die entry;
    bool is_indexed;
    Ranges functions;                // the items index DebugIndex.functions
    VECTOR(bool) rows_in_first_file; // see rows.c
} Unit;

typedef struct DebugIndex {
    const Object *object;
    bool has_variables, found_damage;
    VECTOR(Unit) units;
    Ranges unit_ranges;
    VECTOR(Function) functions;
    VECTOR(Dwarf_Die) variables;
    Ranges variable_ranges;
} DebugIndex;

// Lists the units. `dwarf` may be NULL, and there are then none.
void index_open(DebugIndex *index, const Object *object, Dwarf *dwarf);
void index_close(DebugIndex *index);

// The unit of that number, with its functions indexed.
Unit *indexed_unit(DebugIndex *index, size_t number);

// Indexes every unit, and the variables too.
void index_variables(DebugIndex *index);

// Reports libdw's last error, once for each file.
void report_damage(DebugIndex *index);

static inline unsigned unit_version(const Unit *unit) {
    Dwarf_Half version = 0;
    dwarf_cu_info(unit->entry.cu, &version, NULL, NULL, NULL, NULL, NULL, NULL);
    return version;
}
