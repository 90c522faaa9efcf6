// The parts of a loop, for the passes that work on loops.
//
// A preheader is the one block outside that leads to the header, and leads nowhere else. A latch is
// a block inside that leads back to the header.
#pragma once

#include "cc1/ir/edit.h"
#include "cc1/ir/loops.h"

// Finds the loops, after giving each a preheader. Every block must be reachable, or have no edges.
Loops prepare_loops(IrFunction *function, Arena *scratch);

// Leads some edges to one block through a new one, and returns that.
BlockId gather_entries(IrFunction *function, const Edge *entries, uint32_t count);

// The preheader dominates the header at once.
static inline BlockId preheader_of(const Loops *loops, const NaturalLoop *loop) {
    return loops->dominators.nodes[loop->header].parent;
}

// The edge that closes the loop. Its `from` is 0 if there are several.
Edge back_edge_of(const IrFunction *function, const Loops *loops, const NaturalLoop *loop);

bool leaves_loop(const IrFunction *function, const Loops *loops, const NaturalLoop *loop,
                 BlockId block);

// The last of the blocks that run whenever the loop is entered. They are its dominators.
BlockId last_certain_block(const IrFunction *function, const Loops *loops, const NaturalLoop *loop);

// A phi in a loop's header, to which each turn adds a constant.
typedef struct Counter {
    Value start, next;
    int64_t step;
} Counter;

bool find_counter(const IrFunction *function, Edge back_edge, Value phi, Counter *counter);

// The same for a value that a loop tests, which may be a counter plus `offset`, or the low half of
// that as widen_counters leaves it.
bool find_tested_counter(const IrFunction *function, Edge back_edge, Value tested, Counter *counter,
                         int64_t *offset);
