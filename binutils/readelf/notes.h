// The parts of the report -n.
#pragma once

#include "binutils/common/object/notes.h"
#include "binutils/readelf/columns.h"
#include "lib/base/map.h"

enum { OWNER_WIDTH = 20 };

// The description of a NT_GNU_PROPERTY_TYPE_0 note.
void print_properties(const Subject *subject, Text properties);

// What one list of build attributes remembers. Each array is for files, then for functions.
typedef struct BuildAttributes {
    uint64_t bounds[2][2];
    Map names[2]; // from an address to a symbol's name
    bool has_names;
} BuildAttributes;

bool is_build_attribute(const Note *note);
void print_build_attribute(Subject *subject, BuildAttributes *state, const Note *note);
