// Not every arc needs a counter. Control leaves a node as often as it enters, so if all of a node's
// arcs but one are known, that one follows. Take a spanning tree of the graph and count only the
// arcs that are off it: a leaf of the tree then has just one unknown arc, and once that is worked
// out, so has some other node, until the tree is used up. In
//
//     if (x) a(); else b();
//
// two counters tell how often each of six arcs was taken. The function is left as often as it is
// entered, so its exit and its entry count as one node.
//
// Any tree will do. The cheapest holds the arcs that are taken most, so those in the deepest loops
// are offered to it first.
#include "cc1/instrument/coverage/graph.h"

typedef struct Candidate {
    uint32_t cost; // of counting it
    Arc *arc;
} Candidate;

static int dearest_first(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    return a->cost != b->cost ? (a->cost > b->cost ? -1 : 1) : (a->arc < b->arc ? -1 : 1);
}

// Nodes are in the order of the source, so a loop lies between the ends of an arc that goes back.
static const int *find_depths(const Graph *graph, Arena *arena) {
    int *depths = ARENA_ARRAY(arena, int, graph->node_count + 1);
    for (const Arc *arc = graph->arcs.items; arc < VECTOR_END(graph->arcs); arc++) {
        if (arc->to <= arc->from && arc->to != GCOV_EXIT_BLOCK) {
            depths[arc->to]++;
            depths[arc->from + 1]--;
        }
    }
    for (Node node = 1; node < graph->node_count; node++)
        depths[node] += depths[node - 1];
    return depths;
}

void choose_tree(Graph *graph, Arena *arena) {
    const int *depths = find_depths(graph, arena);
    Candidate *candidates = ARENA_ARRAY(arena, Candidate, graph->arcs.count);
    for (size_t i = 0; i < graph->arcs.count; i++) {
        Arc *arc = &graph->arcs.items[i];
        // An arc that jumps is dearer than one that falls through: its counter needs a new block.
        uint32_t cost =
            2 * MIN(depths[arc->from], depths[arc->to]) + !(arc->flags & GCOV_FALLS_THROUGH);
        // Those to the exit may have no code to put a counter in. A node has only one of them, so
        // they make no cycle, and all fit in the tree.
        candidates[i] = (Candidate){arc->to == GCOV_EXIT_BLOCK ? UINT32_MAX : cost, arc};
    }
    qsort(candidates, graph->arcs.count, sizeof *candidates, dearest_first);

    Node *sets = new_node_sets(arena, graph->node_count);
    sets[GCOV_EXIT_BLOCK] = GCOV_ENTRY_BLOCK;
    for (size_t i = 0; i < graph->arcs.count; i++) {
        Arc *arc = candidates[i].arc;
        Node from = find_node_set(sets, arc->from), to = find_node_set(sets, arc->to);
        if (from != to) {
            sets[from] = to;
            arc->flags |= GCOV_ON_TREE;
        }
    }
}

// ---- The other way: from the counters to the counts of all arcs

typedef struct Balance {
    uint64_t surplus; // of what is known to enter over what is known to leave
    uint32_t unknown_count;
    uint32_t unknown; // the exclusive or of their indexes, and so the index of the last
} Balance;

static Balance *balance_at(Balance *balances, Node node) {
    return &balances[node == GCOV_EXIT_BLOCK ? GCOV_ENTRY_BLOCK : node];
}

static void enter_count(Balance *balances, const Graph *graph, uint32_t index, uint64_t count) {
    Balance *from = balance_at(balances, graph->arcs.items[index].from);
    Balance *to = balance_at(balances, graph->arcs.items[index].to);
    from->surplus -= count;
    to->surplus += count;
    from->unknown_count--;
    to->unknown_count--;
    from->unknown ^= index;
    to->unknown ^= index;
}

int64_t *solve_tree(const Graph *graph, const uint64_t *counters, Arena *arena) {
    int64_t *counts = ARENA_ARRAY(arena, int64_t, graph->arcs.count);
    Balance *balances = ARENA_ARRAY(arena, Balance, graph->node_count);
    for (uint32_t i = 0; i < graph->arcs.count; i++) {
        const Arc *arc = &graph->arcs.items[i];
        for (int end = 0; end < 2; end++) {
            balance_at(balances, end ? arc->to : arc->from)->unknown_count++;
            balance_at(balances, end ? arc->to : arc->from)->unknown ^= i;
        }
        if (!(arc->flags & GCOV_ON_TREE))
            enter_count(balances, graph, i, counts[i] = (int64_t)*counters++);
    }
    for (Node node = 0; node < graph->node_count; node++) {
        for (Balance *leaf = &balances[node]; leaf->unknown_count == 1;) {
            uint32_t index = leaf->unknown;
            Balance *from = balance_at(balances, graph->arcs.items[index].from);
            counts[index] = (int64_t)(leaf == from ? leaf->surplus : -leaf->surplus);
            enter_count(balances, graph, index, counts[index]);
            leaf = leaf == from ? balance_at(balances, graph->arcs.items[index].to) : from;
        }
    }
    return counts;
}
