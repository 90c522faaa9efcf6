// One block dominates another if every path from the function's start to the second passes through
// the first. The relation forms a tree, which is numbered so that the test takes one comparison.
#pragma once

#include "cc1/ir/ir.h"

// A block that cannot be reached has no part in the tree.
typedef struct DominatorNode {
    BlockId parent;
    uint32_t place; // in `order`, counted from 1; or 0
    uint32_t size;  // how many blocks it dominates, itself included
} DominatorNode;

typedef struct Dominators {
    DominatorNode *nodes; // by BlockId
    // Each block is followed by all that it dominates, and comes after its predecessors unless
    // they close a cycle.
    BlockId *order;
    uint32_t count;
} Dominators;

Dominators find_dominators(const IrFunction *function, Arena *arena);

static inline bool dominates(const Dominators *dominators, BlockId first, BlockId second) {
    const DominatorNode *top = &dominators->nodes[first];
    return dominators->nodes[second].place - top->place < top->size;
}

// The nearest block that dominates both. If that is far to seek, `top` will do, which must too.
BlockId common_dominator(const Dominators *dominators, BlockId first, BlockId second, BlockId top);

// The blocks that can be reached, each after its successors unless they close a cycle.
typedef struct Postorder {
    BlockId *blocks;
    uint32_t count;
    uint32_t *discovery; // by BlockId: when the search found it, from 1; or 0 if it did not
    uint32_t *finder;    // by discovery: the discovery of the block that it was found from
} Postorder;

Postorder find_postorder(const IrFunction *function, Arena *arena);

bool has_cycle(const IrFunction *function, Arena *scratch);
