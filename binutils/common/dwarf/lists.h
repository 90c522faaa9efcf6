// Reading location lists and range lists. Both give stretches of addresses: where a variable is
// kept, or where a scope's code lies. Before DWARF 5 such a section has no headers, so the lists in
// it are found through the attributes that refer to them.
#pragma once

#include "binutils/common/dwarf/units.h"

typedef enum ListKind { LIST_OF_LOCATIONS, LIST_OF_RANGES } ListKind;

#define NO_VIEWS UINT64_MAX

typedef struct Reference {
    uint64_t offset, views_offset; // gcc numbers the states at one address, as "views"
    Unit unit;                     // without its abbreviations
    bool has_frame_base;
} Reference;

typedef VECTOR(Reference) References;

// The lists that the attributes of .debug_info refer to, in the order of their offsets. The units
// of DWARF 5 have sections of their own for them, apart from those of older units.
References collect_references(DwarfFile *file, ListKind kind, bool is_version_5);

typedef enum ItemKind { ITEM_END, ITEM_BASE, ITEM_INDEXED_BASE, ITEM_RANGE } ItemKind;

typedef struct Item {
    ItemKind kind;
    uint64_t offset;
    uint64_t start, end; // of an indexed base, the index and the address
} Item;

typedef struct List {
    Reader reader;
    const Unit *unit;
    uint64_t base;
    ListKind kind;
} List;

// In a location list, an expression follows each ITEM_RANGE, and is left for the caller to read.
Item read_item(List *list);
