// What has been learnt of a file's DWARF: its units and, for those that have been asked about,
// where their functions and variables lie. libdw's own look-up by address needs .debug_aranges,
// which clang leaves out.
#pragma once

#include "binutils/common/dwarf/units.h"
#include "binutils/common/lines/code_symbols.h"
#include "binutils/common/lines/debug_info.h"
#include "binutils/common/lines/ranges.h"
#include "lib/dwarf/lines.h"

#define NO_CALLER SIZE_MAX

typedef struct Function {
    uint64_t offset;      // of its entry in .debug_info
    uint64_t name_offset; // of the entry at which the search for its name can begin
    uint64_t start;       // of its first range
    size_t caller;        // if this is an inlined copy, the function that holds it
    uint32_t call_file, call_line;
} Function;

typedef struct Sequence {
    size_t first, last; // rows
} Sequence;

typedef struct IndexedUnit {
    Dwarf_Die entry;
    int language; // known once it is indexed
    bool is_indexed, has_rows;
    Ranges functions;       // the items index DebugIndex.functions
    Strings paths;          // by the line table's number for a file; NULL until it is asked for
    LineHeader line_header; // the rest belongs to rows.c
    LineRows rows;
    VECTOR(Sequence) sequences;
    Ranges sequence_ranges;
} IndexedUnit;

typedef struct DebugIndex {
    const Object *object;
    const CodeSymbols *symbols;
    Dwarf *dwarf;
    DwarfFile file;    // the same DWARF, for what we read without libdw
    Reader entries;    // its .debug_info
    Unit last_scanned; // the next unit may have the same abbreviations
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

// Between index.c and scan.c. The offset is that of the variable's entry.
void scan_unit(DebugIndex *index, IndexedUnit *indexed);
void index_variable(DebugIndex *index, uint64_t offset);

// Whether the DWARF of these addresses is for one or more functions that the linker left out.
bool was_dropped(const DebugIndex *index, uint64_t start, uint64_t end);

// Reports it once for each file.
void report_damage(DebugIndex *index, const char *cause);
