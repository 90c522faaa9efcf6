// The semi-NCA algorithm of Georgiadis and Tarjan. Blocks are named by the order in which a
// depth-first search finds them. A block's semidominator is the earliest one from which a path
// leads to it through later blocks only; its immediate dominator is the nearest common ancestor of
// that and of the block that found it.
#include "cc1/ir/dominators.h"

// The search takes the last successor first, so that the reverse of its order follows the source.
Postorder find_postorder(const IrFunction *function, Arena *arena) {
    typedef struct Visit {
        BlockId block;
        uint32_t successors_left;
    } Visit;
    size_t limit = function->blocks.count;
    Postorder order = {.blocks = ARENA_ARRAY(arena, BlockId, limit),
                       .discovery = ARENA_ARRAY(arena, uint32_t, limit),
                       .finder = ARENA_ARRAY(arena, uint32_t, limit)};
    Visit *stack = ARENA_ARRAY(arena, Visit, limit);
    uint32_t depth = 0, found = 0;
    BlockId entry = function->first_block;
    order.discovery[entry] = ++found;
    stack[depth++] = (Visit){entry, ir_block(function, entry)->successor_count};
    while (depth) {
        Visit *top = &stack[depth - 1];
        if (!top->successors_left) {
            order.blocks[order.count++] = top->block;
            depth--;
            continue;
        }
        BlockId next = ir_block(function, top->block)->successors[--top->successors_left];
        if (order.discovery[next])
            continue;
        order.discovery[next] = ++found;
        order.finder[found] = order.discovery[top->block];
        stack[depth++] = (Visit){next, ir_block(function, next)->successor_count};
    }
    return order;
}

typedef struct Vertex {
    BlockId block;
    uint32_t semidominator, dominator;
    uint32_t ancestor; // in the search tree; moves up as paths are compressed
    uint32_t least;    // the least semidominator on the way to that ancestor
} Vertex;

// The least semidominator among a vertex and those of its ancestors that are later than `current`.
static uint32_t least_above(Vertex *vertices, uint32_t *path, uint32_t start, uint32_t current) {
    uint32_t length = 0;
    for (uint32_t at = start; vertices[at].ancestor > current; at = vertices[at].ancestor)
        path[length++] = at;
    while (length) {
        Vertex *vertex = &vertices[path[--length]];
        const Vertex *ancestor = &vertices[vertex->ancestor];
        vertex->least = MIN(vertex->least, ancestor->least);
        vertex->ancestor = ancestor->ancestor;
    }
    return vertices[start].least;
}

static void find_parents(const IrFunction *function, const Postorder *order, DominatorNode *nodes,
                         Arena *arena) {
    Vertex *vertices = ARENA_ARRAY(arena, Vertex, order->count + 1);
    uint32_t *path = ARENA_ARRAY(arena, uint32_t, order->count);
    for (uint32_t i = 0; i < order->count; i++) {
        uint32_t number = order->discovery[order->blocks[i]], finder = order->finder[number];
        vertices[number] = (Vertex){order->blocks[i], finder, finder, finder, number};
    }
    for (uint32_t number = order->count; number > 1; number--) {
        Vertex *vertex = &vertices[number];
        const Block *block = ir_block(function, vertex->block);
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            uint32_t from = order->discovery[block->predecessors[i]];
            if (from > number)
                from = least_above(vertices, path, from, number);
            if (from && from < vertex->semidominator)
                vertex->semidominator = from;
        }
        vertex->least = vertex->semidominator;
    }
    for (uint32_t number = 2; number <= order->count; number++) {
        Vertex *vertex = &vertices[number];
        while (vertex->dominator > vertex->semidominator)
            vertex->dominator = vertices[vertex->dominator].dominator;
        nodes[vertex->block].parent = vertices[vertex->dominator].block;
    }
}

static Dominators compute_dominators(const IrFunction *function, Arena *arena) {
    Postorder order = find_postorder(function, arena);
    Dominators tree = {ARENA_ARRAY(arena, DominatorNode, function->blocks.count),
                       ARENA_ARRAY(arena, BlockId, order.count), order.count};
    find_parents(function, &order, tree.nodes, arena);
    // Children take their places from the end of their parent's range, the last child first. Until
    // the second loop, `place` is the distance from the end of that range.
    for (uint32_t i = 0; i < order.count; i++) {
        DominatorNode *node = &tree.nodes[order.blocks[i]];
        node->size++;
        if (node->parent)
            node->place = tree.nodes[node->parent].size += node->size;
    }
    for (uint32_t i = order.count; i--;) {
        DominatorNode *node = &tree.nodes[order.blocks[i]];
        const DominatorNode *parent = &tree.nodes[node->parent];
        node->place = node->parent ? parent->place + parent->size - node->place : 1;
        tree.order[node->place - 1] = order.blocks[i];
    }
    return tree;
}

// Most passes leave the edges alone, so the latest answer is kept, with the graph that it is for.
static struct {
    VECTOR(BlockId) order;
    VECTOR(DominatorNode) nodes; // in that order
    VECTOR(BlockId) edges;       // for each of those blocks, how many successors and then which
} latest;

static bool has_latest_graph(const IrFunction *function) {
    const BlockId *edge = latest.edges.items;
    if (!latest.order.count || latest.order.items[0] != function->first_block)
        return false;
    for (size_t i = 0; i < latest.order.count;
         i++) { // each comes after a predecessor, so it exists
        const Block *block = ir_block(function, latest.order.items[i]);
        if (*edge++ != block->successor_count)
            return false;
        for (uint32_t k = 0; k < block->successor_count; k++)
            if (*edge++ != block->successors[k])
                return false;
    }
    return true;
}

static void remember(const IrFunction *function, const Dominators *tree) {
    latest.order.count = latest.nodes.count = latest.edges.count = 0;
    for (uint32_t i = 0; i < tree->count; i++) {
        const Block *block = ir_block(function, tree->order[i]);
        VECTOR_PUSH(latest.order, tree->order[i]);
        VECTOR_PUSH(latest.nodes, tree->nodes[tree->order[i]]);
        VECTOR_PUSH(latest.edges, block->successor_count);
        for (uint32_t k = 0; k < block->successor_count; k++)
            VECTOR_PUSH(latest.edges, block->successors[k]);
    }
}

Dominators find_dominators(const IrFunction *function, Arena *arena) {
    if (!has_latest_graph(function)) {
        Dominators tree = compute_dominators(function, arena);
        remember(function, &tree);
        return tree;
    }
    uint32_t count = latest.order.count;
    Dominators tree = {ARENA_ARRAY(arena, DominatorNode, function->blocks.count),
                       arena_copy(arena, latest.order.items, count * sizeof(BlockId)), count};
    for (uint32_t i = 0; i < count; i++)
        tree.nodes[tree.order[i]] = latest.nodes.items[i];
    return tree;
}

BlockId common_dominator(const Dominators *dominators, BlockId first, BlockId second, BlockId top) {
    enum { LONGEST_CLIMB = 32 };
    for (int climbed = 0; !dominates(dominators, first, second); climbed++) {
        if (climbed == LONGEST_CLIMB)
            return top;
        first = dominators->nodes[first].parent;
    }
    return first;
}

bool has_cycle(const IrFunction *function, Arena *scratch) {
    Postorder order = find_postorder(function, scratch);
    bool *is_finished = ARENA_ARRAY(scratch, bool, function->blocks.count);
    for (uint32_t i = 0; i < order.count; i++) {
        const Block *block = ir_block(function, order.blocks[i]);
        for (uint32_t j = 0; j < block->successor_count; j++)
            if (!is_finished[block->successors[j]])
                return true;
        is_finished[order.blocks[i]] = true;
    }
    return false;
}
