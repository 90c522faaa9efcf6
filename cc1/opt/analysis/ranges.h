// Value ranges: the least and the greatest that each integer may be, at a place in the function.
//
//     unsigned char c = *text;       c is from 0 to 255
//     if (c > 9) return;             and from here on, from 0 to 9
//     int n = 3 * c + 1;             n is from 1 to 28
//
// In SSA form one walk finds them, since each block comes after those that dominate it. A value
// gets its range from its operands' when it is defined. A branch or a switch narrows that, for the
// blocks that its edge dominates, and the narrowing is undone when the walk leaves those. A phi has
// all that its edges bring. What comes round a loop has not been seen yet, so there the walk only
// looks for constants, masks, and counters that cannot wrap.
//
// The user makes the walk, and may ask for ranges at any step of it:
//
//     for each block, in the order of the dominators
//         enter_block
//         for each instruction: learn_range
//         for each edge that leaves it: enter_edge, then leave_edge
#pragma once

#include "cc1/ir/dominators.h"
#include "cc1/opt/analysis/intervals.h"

typedef struct Ranges {
    IrFunction *function;
    Arena *scratch;
    Dominators dominators;
    struct ValueRanges *values; // by Value
    uint32_t value_count;
    VECTOR(Interval) intervals;
    VECTOR(struct Narrowing) narrowings; // that hold here, the latest last
    Interval **cases; // by BlockId, then by successor: the values for which a switch goes there
    BlockId block;    // where the walk is, or 0 on an edge
} Ranges;

Ranges begin_ranges(IrFunction *function, Arena *scratch);
void end_ranges(Ranges *ranges);

void enter_block(Ranges *ranges, BlockId block);
Interval learn_range(Ranges *ranges, Value value);
void enter_edge(Ranges *ranges, Edge edge);
void leave_edge(Ranges *ranges);

// Of an integer. It is never empty, even where the code cannot be reached.
Interval range_of(const Ranges *ranges, Value value);

// Whether integers in these ranges compare so: from 0 to 1, unless that is decided.
Interval range_of_comparison(Interval left, Condition condition, Interval right);
