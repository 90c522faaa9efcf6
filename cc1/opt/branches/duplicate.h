// Giving one edge its own copy of the blocks that it leads to. Threading a jump, rotating a loop
// and unrolling one all come down to this.
//
// A value that is defined in those blocks and used elsewhere would then have two definitions. So it
// is first sent through a slot, and promoting the slot afterwards makes the phis that are needed.
#pragma once

#include "cc1/ir/edit.h"
#include "cc1/ir/loops.h"

// A region is a set of blocks that is entered only at the first. Its user gives each block of each
// region the id of that first block, then isolates the regions, duplicates them, and finishes.
typedef struct Duplicator {
    IrFunction *function;
    Arena *scratch;
    BlockId *regions; // by BlockId; 0 for a block in none
    BlockId *copies;  // by BlockId: its latest copy
    Value *values;    // by Value: the same
    size_t block_count;
    SlotId first_slot;
} Duplicator;

Duplicator begin_duplication(IrFunction *function, Arena *scratch);
void make_loop_a_region(Duplicator *duplicator, const Loops *loops, const NaturalLoop *loop);
void isolate_regions(Duplicator *duplicator);

// The copy's edges to the region's first block lead to the original.
void duplicate_region(Duplicator *duplicator, const BlockId *blocks, uint32_t count, Edge entry);

// Makes an edge lead to a copy of its target, with the same operands for the phis.
void redirect_to_copy(IrFunction *function, Edge edge, BlockId copy);

void finish_duplication(Duplicator *duplicator);
