// What is learnt about a loop on the way to vectorising it. vectorize_loops.c tells the story.
#pragma once

#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/loops/linear.h"
#include "cc1/opt/vectorize/draft.h"

enum {
    MOST_BODY_BLOCKS = 12,
    MOST_ACCESSES = 64,
    MOST_PLACES = MOST_OUTPUTS,
    MOST_STREAMS = 16,
    MOST_TERMS = 6,
    MOST_NARROW_INDEXES = 8,
    MOST_OVERLAP_TESTS = 14,
    MOST_LEAVING = 8,
    MOST_STAGES = 3,
    LARGEST_GROUP = 4,
};

// A bit for each of the loop's blocks, by its index in the plan.
typedef uint32_t BlockSet;

// A multiple of a value, or of its extension; for a value that varies, as it is on the first turn.
typedef struct WalkTerm {
    Value value;
    Opcode extension;
    int64_t factor;
} WalkTerm;

// An address that is the sum of its terms and its offset, and grows by `stride` on each turn.
typedef struct Walk {
    WalkTerm terms[MOST_TERMS];
    unsigned term_count;
    int64_t offset, stride;
} Walk;

// Addresses that differ only in their offsets, as those of a[i] and a[i + 1] do. The offsets are
// counted from `address`, which is one of them.
typedef struct Stream {
    Walk walk;
    Value address;
    int64_t first, end; // the bytes that a turn touches
    bool is_stored;
    Value start; // the address on the first turn, once that has been built
} Stream;

// One element of a stream.
typedef struct Place {
    Stream *stream;
    int64_t offset;
    IrType type;
    BlockSet accessed_in, stored_in;
    Value load;   // one that reads it, or 0
    Node *loaded; // in the latest graph
    Value fixed;  // for a stream that stands still: what it holds, once that has been built
} Place;

typedef struct Access {
    Value value;
    Place *place;
} Access;

// An index of 32 bits, which walks evenly only for as long as it does not wrap.
typedef struct NarrowIndex {
    WalkTerm base;
    int64_t offset, stride;
} NarrowIndex;

typedef struct OverlapTest {
    const Stream *stored, *other;
    bool is_stored_first; // in a turn, some store comes before an access to the other stream
} OverlapTest;

// A phi in the header that is no counter. totals.c has the kinds.
typedef struct Accumulator {
    Value phi;
    Value so_far; // what it holds at the start of the turns that are being described
    bool is_handed_on, is_flag;
    int64_t setting; // of a flag
    IrType kept;     // a total that C keeps in a char or a short is cut down to that
    bool is_signed;
} Accumulator;

typedef struct Plan {
    IrFunction *function;
    Arena *scratch;
    Aliases *aliases;
    Node **nodes; // by Value; shared by all plans
    CountedLoop counted;
    Bound bound;
    uint64_t turns;   // 0 if that is not a constant
    float seen_turns; // on average, by a profile; or 0
    const BlockId *blocks;
    unsigned block_count;
    const char *refusal; // why it cannot be done; NULL so far as it can

    Stream streams[MOST_STREAMS];
    Place places[MOST_PLACES];
    Access accesses[MOST_ACCESSES]; // in the order of a turn
    NarrowIndex narrow_indexes[MOST_NARROW_INDEXES];
    OverlapTest tests[MOST_OVERLAP_TESTS];
    Accumulator accumulators[MOST_REDUCTIONS];
    Value leaving[MOST_LEAVING]; // the values that are used after the loop
    unsigned stream_count, place_count, access_count, narrow_index_count, test_count;
    unsigned accumulator_count, leaving_count;

    unsigned most_lanes;  // with more, one turn would need what another of the same vector stores
    bool keeps_last_turn; // the loop as it was must make that
    bool is_mirrored;     // the first turn has the last lane
    bool adds_in_order, narrows_late;
    unsigned stages[MOST_STAGES]; // the lanes of each new loop
    unsigned stage_count;
} Plan;

#define ROUNDING_REFUSAL                                                                           \
    "taking floating numbers in another order may change the result; -ffast-math allows that"

// The first reason is the one that is told. Returns false.
static inline bool refuse(Plan *plan, const char *reason) {
    plan->refusal = plan->refusal ? plan->refusal : reason;
    return false;
}

static inline unsigned index_of_block(const Plan *plan, BlockId block) {
    return plan->counted.loops->place[block] - plan->counted.loop->first;
}

// Of a phi in the header: its value on the first turn, and on the next.
static inline Value first_value_of(const Plan *plan, Value phi) {
    return ir_operand(plan->function, phi, !ir_edge_arrival(plan->function, plan->counted.back));
}

static inline Value next_value_of(const Plan *plan, Value phi) {
    return ir_operand(plan->function, phi, ir_edge_arrival(plan->function, plan->counted.back));
}

// ---- streams.c

bool find_streams(Plan *plan);

// Whether every way from the start of block number `from` to the end of the turn meets the set.
bool is_unavoidable(const Plan *plan, unsigned from, BlockSet set);

// Computes in the preheader what an address or an index is on the first turn.
Value build_first_value(Plan *plan, Value value);

// ---- overlap.c

bool find_overlaps(Plan *plan);

// Computes in the preheader some I32s, none of which is zero if the new loops may make so many
// turns. Returns how many there are.
unsigned build_guards(Plan *plan, Value turns, Value *guards);

// ---- strides.c. `addresses` has that of each stream, on the first of the graph's turns.

bool can_mirror(const Plan *plan);
Node *load_place(Plan *plan, Graph *graph, const Value *addresses, const Place *place);
void store_places(const Plan *plan, Graph *graph, const Value *addresses, Node *const *contents);

// How many elements of its type a stream passes on each turn, if that makes a group; or 0.
unsigned group_size(const Place *place);

Node *load_run(Graph *graph, IrType type, Value address, int64_t offset);

// Part number `which` of the lanes of `size` nodes, taken from each in turn.
Node *collect(Graph *graph, IrType type, Node *const *nodes, unsigned size, unsigned which);

// ---- weave.c: the same, for the group that starts at `leader`, with no shuffles; or else NULL.

Node *weave_group(const Plan *plan, Graph *graph, const Value *addresses, const Place *leader,
                  Node *const *nodes, unsigned which);

// ---- turns.c

// The graph of `count` turns, which follow `done` others. Their addresses and counters are computed
// by the builder. With no builder the old loop's own stand in, which is enough to judge it by.
Graph *describe_turns(Plan *plan, unsigned count, IrBuilder *builder, Value done);

// What a counter has come to after so many turns.
Value build_counter_after(IrBuilder *builder, const Counter *counter, Value turns);

// ---- totals.c

bool find_accumulators(Plan *plan);

// Adds to the graph the reduction for an accumulator, whose next value is this node.
void describe_total(Plan *plan, Graph *graph, unsigned index, Node *next);

// What the accumulator comes to, from `start`, with these parts.
Value build_new_total(IrBuilder *builder, const Accumulator *accumulator,
                      const Reduction *reduction, Value parts, Value start);

// ---- rebuild.c

// A value of the old loop, and the phi that must take its place for the code after the loop.
typedef struct Handover {
    Value old, joined;
} Handover;

typedef VECTOR(Handover) Handovers;

bool can_compute_final_value(const Plan *plan, Value value);
void rebuild_loop(Plan *plan, Handovers *handovers);
