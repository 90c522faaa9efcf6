// Describing like instructions of one block as a graph. vectorize_blocks.c finds where to start.
#pragma once

#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/vectorize/draft.h"

// No instruction is moved past more than this many others.
enum { LONGEST_MOVE = 600 };

// Scalars that one node computes, in the order of its lanes.
typedef struct Bundle {
    const Graph *graph;
    Node *node;
    Value scalars[MOST_LANES];
} Bundle;

// Of a value that the function had when the pass began.
typedef struct Scalar {
    uint32_t rank; // grows along the code
    uint32_t uses;
    const Bundle *bundle; // the latest that has it
    bool is_inside_sum;
    bool is_open; // the bundles of its operands are being sought
} Scalar;

typedef struct Bundler {
    IrFunction *function;
    Arena *scratch;
    Aliases aliases;
    Scalar *scalars; // by Value
    size_t scalar_count;

    // For the graph in hand.
    Graph *graph;
    Value end;           // the instruction before which it is to be computed
    const Value *stores; // those that it replaces, one for each lane; or NULL
    unsigned effort;
    VECTOR(Value) gained, lost; // the values whose counts of uses it has changed
    bool has_changed;
} Bundler;

static inline uint32_t rank_of(const Bundler *bundler, Value value) {
    return bundler->scalars[value].rank;
}

// Whether the graph may compute the value, and need not take it as it is.
static inline bool is_at_hand(const Bundler *bundler, Value value) {
    return value < bundler->scalar_count &&
           ir_at(bundler->function, value)->block == ir_at(bundler->function, bundler->end)->block;
}

static inline bool is_replaced_store(const Bundler *bundler, Value value) {
    for (unsigned i = 0; bundler->stores && i < bundler->graph->count; i++)
        if (bundler->stores[i] == value)
            return true;
    return false;
}

// ---- judge.c

// Fills in `scalars`, the first time. Most functions have nothing to try, and never need them.
void survey_function(Bundler *bundler);

void begin_graph(Bundler *bundler, unsigned count, Value end, const Value *stores);

// Notes that the new code will use the value, besides the graph's own uses.
void add_use(Bundler *bundler, Value value);

// Puts the graph before its end, if that is less work than the instructions that the caller will
// then remove. `more_work` is what the caller will add.
bool try_graph(Bundler *bundler, const Value *replaced, unsigned count, unsigned more_work);

// ---- stores.c and sums.c

void vectorize_stores(Bundler *bundler, BlockId block);
void vectorize_sums(Bundler *bundler, BlockId block);

// ---- bundles.c

bool has_repeats(const Value *values, unsigned count);

// Whether one node could compute both.
bool can_share_node(const IrFunction *function, Value first, Value second);

// A bundle that has all these scalars, in the order that suits it; NULL if they are too unlike.
const Bundle *find_bundle(Bundler *bundler, const Value *scalars, unsigned depth);

// The node that has them in just this order. With no bundle, it is put together from the scalars.
Node *arrange(Bundler *bundler, const Bundle *bundle, const Value *scalars);

// ---- loads.c

// Fills in the bundle, unless the loads are too scattered.
bool bundle_loads(Bundler *bundler, Bundle *bundle, const Value *loads);
