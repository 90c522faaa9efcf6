// The parts of the report -n.
#pragma once

#include "binutils/common/notes.h"
#include "binutils/readelf/columns.h"

// The description of a NT_GNU_PROPERTY_TYPE_0 note.
void print_properties(const Subject *subject, Text properties);
