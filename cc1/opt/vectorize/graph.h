// To vectorise is to do several like computations at once, one in each lane. They may be the next
// few turns of a loop (vectorize_loops.c), or statements that follow each other
// (vectorize_blocks.c). Either way they are first described as a graph, each of whose nodes stands
// for `count` scalars. For `to[i] = (a[i] * 3 + b[i]) >> 2` on unsigned chars:
//
//     node            span        wanted bits    lane
//     load a, b       any         8              i8
//     zero_extend     0..255      10             i8
//     multiply 3      0..765      10             i16
//     add             0..1020     10             i16
//     shift_right 2   0..255      8              i16
//
// C computes all of that in ints, of which a register of 16 bytes has four. But the spans, which
// are found on the way down, show that 16 bits hold every value; and the wanted bits, found on the
// way back up, that nothing looks at more than ten. Either is enough to use eight narrow lanes.
//
// A span need not hold the value itself, only a number with the same bits in the node's type: that
// of the unsigned `byte - 48` is -48..207. So a truncation needs no node, and nor does an extension
// of what is known to fit. Lanes are therefore widened by the span, and not by any type: with
// copies of the sign if it has negative numbers, and otherwise with zeros.
//
// The graph is then written out as a draft (draft.h), which is kept only if it is less work.
#pragma once

#include "cc1/opt/legalize/legalize.h"
#include "cc1/opt/vectorize/spans.h"

enum { MOST_LANES = 32, MOST_NODE_OPERANDS = 3, MOST_OUTPUTS = 32, MOST_REDUCTIONS = 8 };

// Elements that lie side by side in memory.
typedef struct Piece {
    Value address;
    int64_t offset;
    Value before; // the instruction before which they must be loaded; 0 if any time will do
} Piece;

// A node has the opcode of its operation, with a mask from IR_COMPARE_LANES to choose by. Or it is:
//
//     IR_BROADCAST      `scalar` in every lane       IR_INSERT   `scalars`, one in each
//     IR_LOAD           `pieces`, end to end         IR_SHUFFLE  as in the IR, by `order`
//     IR_SUM_DISTANCES  |left - right|, of bytes     IR_PHI      what a reduction has so far
typedef struct Node {
    Opcode opcode;
    IrType type;         // of one of its scalars
    IrType operand_type; // of what is compared, extended or converted
    Condition condition;
    struct Node *operands[MOST_NODE_OPERANDS];
    Value scalar;
    const Value *scalars;
    const Piece *pieces;
    unsigned piece_count;
    const uint8_t *order;
    Span span;
    uint32_t position;
    uint32_t phis; // a bit for each IR_PHI node that it depends on
    struct Node *earlier, *later;

    // Set by choose_lanes.
    unsigned wanted; // how many low bits its users look at; 0 if it has none
    IrType asked;    // the widest lanes that they work in
    IrType lane;
    bool is_exact; // the bits that are not wanted are right as well

    Value vectors[IR_TYPE_COUNT]; // by lane, once they have been built
} Node;

// Lanes to be stored, each `stride` bytes after the last.
typedef struct Output {
    Node *node;
    IrType type;
    Value address;
    int64_t offset, stride;
} Output;

// Lanes to be joined into one number. The combiner IR_COPY keeps the last.
typedef struct Reduction {
    Opcode combiner;
    IrType type;
    unsigned wanted; // bits of the result
    Node *term;
    bool is_serial; // they must be taken in order, so the parts are simply the lanes
    IrType lane;    // of the partial results, and how they are joined; set by choose_lanes
    Opcode lane_combiner;
    unsigned count; // of the graph's lanes
    Value parts;    // a vector of them; set by build_graph
} Reduction;

typedef struct Graph {
    IrFunction *function;
    Arena *arena;
    unsigned count;    // of lanes; a power of two
    uint32_t position; // for the nodes that are made next
    bool narrows_late; // see widths.c
    Node *first, *last;
    unsigned size;
    Output outputs[MOST_OUTPUTS];
    Reduction reductions[MOST_REDUCTIONS];
    unsigned output_count, reduction_count;
} Graph;

// A wide access would be tested only where it starts, and may take in what the program does not.
static inline bool may_vectorize(const IrFunction *function, Liberty liberty) {
    return is_allowed(function, liberty) && target_costs->allows_unaligned_access &&
           widest_vector(function) && is_allowed(function, MAY_IGNORE_ENVIRONMENT) &&
           !(function->settings->checks & CHECK_BIT(ADDRESS));
}

// ---- graph.c. Each of these may fold, or give a node that exists.

Node *add_node(Graph *graph, Node model);

Node *uniform_node(Graph *graph, Value scalar);
Node *constant_node(Graph *graph, IrType type, uint64_t bits);
Node *gathered_node(Graph *graph, const Value *scalars);
Node *loaded_node(Graph *graph, IrType type, const Piece *pieces, unsigned piece_count);
Node *shuffled_node(Graph *graph, IrType type, Node *first, Node *second, const uint8_t *order);
Node *extended_node(Graph *graph, Node *operand, IrType from, bool is_signed);

// `right` is NULL for an operation that has one operand.
Node *operation_node(Graph *graph, Opcode opcode, IrType type, Node *left, Node *right);

// The mask of the lanes in which an integer of this type is not zero.
Node *mask_node(Graph *graph, Node *condition, IrType type);
Node *choice_node(Graph *graph, IrType type, Node *mask, Node *if_true, Node *if_false);

// Whether node_like can take the instruction.
bool has_vector_form(const IrFunction *function, const Instruction *scalar);
Node *node_like(Graph *graph, const Instruction *scalar, Node *const *operands);

static inline bool is_constant_node(const Node *node, int64_t *integer) {
    *integer = node->span.low;
    return ir_is_integer(node->type) && node->span.low == node->span.high;
}

static inline bool fits(const Node *node, IrType type, bool is_signed) {
    return is_within(node->span, span_of_type(type, is_signed));
}

// ---- idioms.c: one node for what C spells with several; NULL if the model is no such thing.

Node *find_idiom(Graph *graph, const Node *model);

// ---- widths.c

// Returns the size of the widest lane that is used.
unsigned choose_lanes(Graph *graph);

// Notes that a user looks at so many bits of the node, in such lanes.
void want_node(Node *node, unsigned bits, IrType lane);

static inline bool is_conversion(Opcode opcode) {
    return opcode == IR_INTEGER_TO_FLOAT || opcode == IR_FLOAT_TO_INTEGER ||
           opcode == IR_FLOAT_TO_FLOAT || opcode == IR_REINTERPRET;
}

// The lanes that a conversion starts from.
IrType source_lane(const Node *conversion);

// ---- emit.c

// Builds the stores, and the parts of each reduction.
void build_graph(Graph *graph, IrBuilder *builder);

typedef struct Emitter {
    Graph *graph;
    IrBuilder *builder;
} Emitter;

// Too few lanes to fill the smallest vector lie at its start, and the rest of it means nothing.
static inline IrType vector_type(const Graph *graph, IrType lane) {
    return ir_vector_of_size(MAX(graph->count * ir_size(lane), SMALLEST_VECTOR));
}

static inline bool fills_vector(const Graph *graph, IrType lane) {
    return graph->count * ir_size(lane) >= SMALLEST_VECTOR;
}

Value lanes_of(const Emitter *emitter, Node *node, IrType lane);

// The minimum or maximum that does the same to numbers of this span, in these lanes.
Opcode extreme_in_lanes(const IrFunction *function, Opcode extreme, Span span, IrType lane);

// ---- short_cuts.c: the operations that only some processors have.

bool has_short_cut(const IrFunction *function, Opcode opcode, IrType lane);

// On vectors of any size, a register at a time.
Value build_short_cut(IrBuilder *builder, Opcode opcode, IrType lane, Value left, Value right);

// Both give 0 if there is no better way than the usual one.
Value build_packed(const Emitter *emitter, Node *node, IrType lane);
Value build_long_product(const Emitter *emitter, Node *product);

// ---- reductions.c

bool is_combiner(Opcode opcode);

// Floating numbers may be joined in another order only if an option allows it.
bool may_reorder(const IrFunction *function, Opcode combiner, IrType type);

// The constant that leaves any value as it is.
uint64_t identity_bits(Opcode combiner, IrType type);

// Chooses its lanes and wants its terms. Returns the size of the widest lanes that they are put in.
unsigned want_reduction(const Graph *graph, Reduction *reduction);

void build_parts(const Emitter *emitter, Reduction *reduction);

// A vector like the parts, which leaves them as they are; and the two joined.
Value neutral_parts(IrFunction *function, const Reduction *reduction);
Value build_more_parts(IrBuilder *builder, const Reduction *reduction, Value earlier, Value parts);

// The parts joined to each other, and to `start` unless that is 0.
Value build_total(IrBuilder *builder, const Reduction *reduction, Value parts, Value start);
