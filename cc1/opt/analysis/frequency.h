// How often each block runs: a guess, unless -fprofile-use has given the function counts.
#pragma once

#include "cc1/opt/analysis/odds.h"

// Sets each block's frequency, taking the first block's as 1.
void estimate_frequencies(IrFunction *function, const Loops *loops, Arena *scratch);

static inline bool has_profile(const IrFunction *function) {
    return function->profile.hot_count;
}

// Whether a profile saw the block's terminator run.
bool is_measured(const IrFunction *function, BlockId block);

// The part of its block's runs that goes along the edge. All get the same if none was measured.
float share_of_edge(const IrFunction *function, Edge edge);

// ---- Once the frequencies have been estimated

// How often the block ran while the program was trained. 0 without a profile.
static inline float runs_of(const IrFunction *function, BlockId block) {
    return function->profile.calls * ir_block(function, block)->frequency;
}

// Its speed is known to matter. Without a profile, no block is hot and none is cold.
static inline bool is_hot_block(const IrFunction *function, BlockId block) {
    return has_profile(function) && runs_of(function, block) >= function->profile.hot_count;
}

// It never ran, or as good as never.
static inline bool is_cold_block(const IrFunction *function, BlockId block) {
    return has_profile(function) && 2 * runs_of(function, block) < 1;
}

// How often the header runs each time that the loop is entered. The loop must have a preheader.
static inline float average_turns(const IrFunction *function, const Loops *loops,
                                  const NaturalLoop *loop) {
    return ir_block(function, loop->header)->frequency /
           ir_block(function, loops->dominators.nodes[loop->header].parent)->frequency;
}
