// A function's flow graph as the reader of its source would draw it.
#pragma once

#include "cc1/ir/edit.h"
#include "lib/c/coverage_format.h"

typedef uint32_t Node; // a block of the notes, called so to tell it from a block of the IR

// One way by which the code goes from a node to another.
typedef struct Passage {
    Node from, to;
    Value before; // it is the point before this instruction; or if that is 0,
    Edge edge;    // it is this edge; or if that is from no block, it has no code
    bool is_fake, is_case;
} Passage;

typedef struct Arc {
    Node from, to;
    unsigned flags;                        // GcovArcFlags
    uint32_t first_passage, passage_count; // more than one where several tests lead to one place
} Arc;

typedef struct NodeLine {
    Node node;
    uint32_t order, location;
} NodeLine;

typedef struct Graph {
    uint32_t node_count; // they are numbered in the order of the source
    VECTOR(Arc) arcs;    // sorted by `from`, then `to`
    VECTOR(Passage) passages;
    VECTOR(NodeLine) lines; // sorted by node
} Graph;

// The graph's memory is used again.
void draw_graph(Graph *graph, IrFunction *function);

// Sets GCOV_ON_TREE on the arcs that need no counter.
void choose_tree(Graph *graph, Arena *arena);

// How often each arc was taken, given the counters of those that are off the tree.
int64_t *solve_tree(const Graph *graph, const uint64_t *counters, Arena *arena);

// Sets of nodes, each named by one of its members.
Node *new_node_sets(Arena *arena, uint32_t count);
Node find_node_set(Node *sets, Node node);
