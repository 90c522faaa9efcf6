// Each branch is given odds, by odds.c, and frequencies then flow forwards from the start. A loop's
// header multiplies what enters it, and its exits are scaled so that as much leaves as came in.
//
// A profile replaces the odds with what was seen. How often a loop turns is then not a guess
// either: one run through the function tells how much leaves the loop for each run of its header,
// and a second run multiplies by the inverse of that.
#include "cc1/opt/analysis/frequency.h"

#include <float.h>

static const float LEAST_FREQUENCY = 1e-12F, GREATEST_FREQUENCY = 1e12F;

// The ways that a profile never saw taken share this count, so that a loop with no other exit ends.
static const float NEVER_SEEN = 0.01F;

// A cycle with several entries is no loop, and its flow is found by going over it again and again.
enum { ROUNDS_FOR_TANGLES = 6 };

// Only so many loops are counted as left by one edge.
enum { DEEPEST_EXIT = 8 };

typedef struct Estimator {
    IrFunction *function;
    const Loops *loops;
    Odds odds;
    float *exits;         // by loop: the sum over the edges that leave it, before scaling
    float *turns;         // by loop
    float *totals;        // by BlockId: of its counts, or 0
    bool follows_tangles; // the frequencies of an earlier round are at hand
    bool has_tangles;
} Estimator;

static float total_of_counts(const Block *block) {
    float total = 0;
    for (uint32_t i = 0; block->counts && i < block->successor_count; i++)
        total += block->counts[i];
    return total;
}

bool is_measured(const IrFunction *function, BlockId block) {
    return total_of_counts(ir_block(function, block)) > 0;
}

float share_of_edge(const IrFunction *function, Edge edge) {
    const Block *block = ir_block(function, edge.from);
    float total = total_of_counts(block);
    return total > 0 ? block->counts[edge.index] / total : 1.0F / (float)block->successor_count;
}

// ---- The flow

static float flow_along(const Estimator *estimator, Edge edge) {
    const Block *block = ir_block(estimator->function, edge.from);
    float total = block->counts ? estimator->totals[edge.from] : 0;
    if (total <= 0)
        return block->frequency * guessed_share(estimator->function, &estimator->odds, edge);
    float least = NEVER_SEEN * MIN(total, 1) / (float)block->successor_count;
    return block->frequency * (MAX(block->counts[edge.index], least) / total);
}

// The outermost loop that the edge leaves, or 0. Each that it leaves is credited with `flow`.
static uint32_t leave_loops(const Estimator *estimator, Edge edge, float flow) {
    const Loops *loops = estimator->loops;
    BlockId target = ir_edge_target(estimator->function, edge);
    uint32_t left = 0, loop = loops->innermost[edge.from];
    for (int depth = 0; depth < DEEPEST_EXIT && !loop_contains(loops, &loops->items[loop], target);
         depth++) {
        estimator->exits[loop] += flow;
        left = loop;
        loop = loops->items[loop].parent;
    }
    return left;
}

static float flow_into(Estimator *estimator, BlockId id) {
    const IrFunction *function = estimator->function;
    const Loops *loops = estimator->loops;
    const NaturalLoop *loop = loop_of(loops, id);
    float sum = 0;
    for (uint32_t i = 0; i < ir_block(function, id)->predecessor_count; i++) {
        Edge edge = ir_incoming_edge(function, id, i);
        if (loops->place[edge.from] >= loops->place[id]) {
            bool is_tangle = loops->place[edge.from] < loops->dominators.count &&
                             !(loop->header == id && loop_contains(loops, loop, edge.from));
            estimator->has_tangles |= is_tangle;
            sum += is_tangle && estimator->follows_tangles ? flow_along(estimator, edge) : 0;
            continue;
        }
        float flow = flow_along(estimator, edge);
        uint32_t left = leave_loops(estimator, edge, 0);
        if (left)
            flow *= ir_block(function, loops->items[left].header)->frequency /
                    estimator->turns[left] / MAX(estimator->exits[left], FLT_MIN);
        sum += flow;
    }
    return loop->header == id ? sum * estimator->turns[loops->innermost[id]] : sum;
}

static void spread_flow(Estimator *estimator) {
    const Loops *loops = estimator->loops;
    for (uint32_t place = 0; place < loops->dominators.count; place++) {
        BlockId id = loops->order[place];
        Block *block = ir_block(estimator->function, id);
        float flow = place ? flow_into(estimator, id) : 1;
        block->frequency = MIN(MAX(flow, LEAST_FREQUENCY), GREATEST_FREQUENCY);
        for (uint32_t i = 0; loops->innermost[id] && i < block->successor_count; i++)
            leave_loops(estimator, (Edge){id, i}, flow_along(estimator, (Edge){id, i}));
    }
}

// A loop that has no exit at all is left by a call that does not return. It is taken to be hot.
static void learn_turns(Estimator *estimator) {
    const IrProfile *profile = &estimator->function->profile;
    for (uint32_t i = 1; i < estimator->loops->count; i++) {
        float header = ir_block(estimator->function, estimator->loops->items[i].header)->frequency;
        float turns = estimator->exits[i] > 0 ? header / estimator->exits[i] : profile->hot_count;
        estimator->turns[i] = MIN(MAX(turns, 1), GREATEST_FREQUENCY);
        estimator->exits[i] = 0;
    }
}

void estimate_frequencies(IrFunction *function, const Loops *loops, Arena *scratch) {
    Estimator estimator = {function,
                           loops,
                           guess_odds(function, loops, scratch),
                           ARENA_ARRAY(scratch, float, loops->count),
                           ARENA_ARRAY(scratch, float, loops->count),
                           .totals = ARENA_ARRAY(scratch, float, function->blocks.count)};
    FOR_EACH_BLOCK (id, function)
        estimator.totals[id] = total_of_counts(ir_block(function, id));
    for (uint32_t i = 0; i < loops->count; i++)
        estimator.turns[i] = TURNS_PER_LOOP;
    spread_flow(&estimator);
    if (!function->profile.calls)
        return;
    int rounds = estimator.has_tangles ? ROUNDS_FOR_TANGLES : loops->count > 1;
    for (int round = 0; round < rounds; round++) {
        learn_turns(&estimator);
        estimator.follows_tangles = true;
        spread_flow(&estimator);
    }
}
