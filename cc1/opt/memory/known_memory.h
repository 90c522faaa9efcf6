// What some memory holds at a place in the code. That is known if, on every path to the place, the
// same memory was read or written and has not changed since.
#pragma once

#include "cc1/opt/analysis/alias.h"

enum { MOST_SEARCHED_BLOCKS = 24 };

// A block that the search has entered from its end. The first is the place's own.
typedef struct Searched {
    BlockId block;
    Value access; // that knows what the memory holds at the block's end; or 0 to look further back
    Value at_start, at_end;
} Searched;

typedef struct MemorySearch {
    IrFunction *function;
    Aliases *aliases;
    Value place; // the search starts just before this instruction
    IrType type;
    Extent extent;
    int steps_left;

    // The search sets the rest.
    unsigned block_count, access_count;
    Searched blocks[MOST_SEARCHED_BLOCKS];
} MemorySearch;

// Whether the value is known. This changes nothing.
bool search_memory(MemorySearch *search);

// After a search that succeeded.
Value build_found_value(MemorySearch *search);
