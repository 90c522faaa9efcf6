// Searching a unit's line table, whose rows each give the source line from one address to the next.
#pragma once

#include "binutils/common/lines/index.h"

// The row that covers the address, or NULL.
const LineRow *find_row(DebugIndex *index, IndexedUnit *unit, uint64_t address);
