// Guessing which way a branch goes, where no profile tells.
#pragma once

#include "cc1/ir/edit.h"
#include "cc1/ir/loops.h"

// A loop is thought to turn this often each time that it is entered.
enum { TURNS_PER_LOOP = 8 };

static const float ALMOST_NEVER = 0.001F;

typedef struct Odds {
    // Both by BlockId.
    float *of_block; // for a branch's first edge, or for each ordinary edge of any other terminator
    bool *is_cold;   // it is part of handling an error
} Odds;

Odds guess_odds(const IrFunction *function, const Loops *loops, Arena *scratch);

// The part of its block's runs that is thought to go along the edge.
static inline float guessed_share(const IrFunction *function, const Odds *odds, Edge edge) {
    float share = odds->of_block[edge.from];
    if (ir_terminator(function, edge.from)->opcode == IR_BRANCH)
        return edge.index ? 1 - share : share;
    bool turns_cold = odds->is_cold[ir_edge_target(function, edge)] && !odds->is_cold[edge.from];
    return turns_cold && ir_block(function, edge.from)->successor_count > 1 ? share * ALMOST_NEVER
                                                                            : share;
}
