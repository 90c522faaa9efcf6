// Searching a unit's line table, whose rows each give the source line from one address to the next.
#pragma once

#include "binutils/common/lines/index.h"

typedef struct Row {
    Dwarf_Lines *table; // NULL if there is no such row
    size_t number;
} Row;

// The row that covers the address. `is_padding` says that it lies after a function, outside the
// code that the unit claims.
Row find_row(DebugIndex *index, Unit *unit, uint64_t address, bool is_padding);

// The file that the table names, which may be relative to the compiler's working folder; or NULL.
const char *row_file(Row row);

// The file that GNU binutils 2.40 names instead: see lines_start_in_own_file.
const char *row_file_like_gnu(Unit *unit, Row row);
