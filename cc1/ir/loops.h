// Natural loops. An edge to a block that dominates its source closes a loop, which is that header
// and all that can reach the edge without passing it. A cycle with several entries is no loop here.
#pragma once

#include "cc1/ir/dominators.h"

typedef struct NaturalLoop {
    BlockId header;
    uint32_t parent;
    uint32_t first, end; // its blocks, and those of the loops inside it, as a range of `order`
    bool has_inner_loops;
} NaturalLoop;

typedef struct Loops {
    Dominators dominators;
    NaturalLoop *items; // each after its parent; item 0 stands for the whole function
    uint32_t count;
    BlockId *order;      // like that of the dominators, but each loop's blocks are together
    uint32_t *place;     // by BlockId: its index in `order`
    uint32_t *innermost; // by BlockId: its loop
} Loops;

Loops find_loops(const IrFunction *function, Arena *arena);

// Block 0, where the values that belong to no block are, is in no loop but the whole function.
static inline bool loop_contains(const Loops *loops, const NaturalLoop *loop, BlockId block) {
    return loops->place[block] >= loop->first && loops->place[block] < loop->end;
}

static inline const NaturalLoop *loop_of(const Loops *loops, BlockId block) {
    return &loops->items[loops->innermost[block]];
}

// For a pass that needs no more of the loops than that.
bool is_loop_header(const IrFunction *function, const Dominators *dominators, BlockId id);
