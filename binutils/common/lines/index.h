// What has been learnt of a file's DWARF: its units and, for those that have been asked about,
// where their functions and variables lie. libdw's own look-up by address needs .debug_aranges,
// which clang leaves out.
#pragma once

#include "binutils/common/dwarf/file.h"
#include "binutils/common/lines/code_symbols.h"
#include "binutils/common/lines/debug_info.h"
#include "binutils/common/lines/ranges.h"
#include "lib/dwarf/lines.h"

#define NO_CALLER SIZE_MAX

typedef struct Function {
    Dwarf_Die entry;
    size_t caller;  // if this is an inlined copy, the function that holds it
    uint64_t start; // of its first range
} Function;

typedef struct Sequence {
    size_t first, last; // rows
} Sequence;

typedef struct IndexedUnit {
    Dwarf_Die entry;
    bool is_indexed, has_rows;
    Ranges functions;       // the items index DebugIndex.functions
    LineHeader line_header; // the rest belongs to rows.c
    LineRows rows;
    VECTOR(Sequence) sequences;
    Ranges sequence_ranges;
} IndexedUnit;

typedef struct DebugIndex {
    const Object *object;
    const CodeSymbols *symbols;
    DwarfFile file; // for reading line tables
    Text line_programs;
    Ranges code_sections, loaded_sections;
    bool has_variables, found_damage;
    VECTOR(IndexedUnit) units;
    Ranges unit_ranges;
    VECTOR(Function) functions;
    VECTOR(Dwarf_Die) variables;
    Ranges variable_ranges;
} DebugIndex;

// Lists the units, if there is any DWARF.
void index_open(DebugIndex *index, const Object *object, const DebugInfo *info,
                const CodeSymbols *symbols);
void index_close(DebugIndex *index);

// The unit of that number, with its functions indexed.
IndexedUnit *indexed_unit(DebugIndex *index, size_t number);

// Indexes every unit, and the variables too.
void index_variables(DebugIndex *index);

// Whether the DWARF of these addresses is for one or more functions that the linker left out.
bool was_dropped(const DebugIndex *index, uint64_t start, uint64_t end);

// Reports it once for each file.
void report_damage(DebugIndex *index, const char *cause);
