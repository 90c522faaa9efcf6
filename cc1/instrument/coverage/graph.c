// The IR has more branches than the source: a check, a va_arg or a wide shift makes its own. Nobody
// wants to be told that a test missed one of those. So a node starts only at a block that lowering
// made for a statement or a condition, and takes in the blocks that follow until the next such.
// A node also ends at each call that may not return, so that all its lines run equally often.
//
// Then the graph is tidied as gcc's is, since a report shows its shape. An empty node is bypassed,
// and a node is joined to the one before it if there is no other way between them.
#include "cc1/instrument/coverage/graph.h"

#include "cc1/instrument/coverage/coverage.h"

typedef struct NodeFacts {
    bool has_code, has_label, has_jump;
    uint32_t ways_in, ways_out;
} NodeFacts;

static VECTOR(NodeFacts) facts;

Node *new_node_sets(Arena *arena, uint32_t count) {
    Node *sets = ARENA_ARRAY(arena, Node, count);
    for (Node node = 0; node < count; node++)
        sets[node] = node;
    return sets;
}

Node find_node_set(Node *sets, Node node) {
    while (sets[node] != node)
        node = sets[node] = sets[sets[node]];
    return node;
}

// ---- Reading the IR

static Node new_node(void) {
    VECTOR_PUSH(facts, (NodeFacts){0});
    return facts.count - 1;
}

static void add_passage(Graph *graph, Passage passage) {
    VECTOR_PUSH(graph->passages, passage);
    facts.items[passage.from].ways_out++;
}

static void add_fake_passage(Graph *graph, Node from) {
    add_passage(graph, (Passage){from, GCOV_EXIT_BLOCK, .is_fake = true});
}

// Stands for the node that all returns share, until the others have their numbers.
#define RETURN_NODE UINT32_MAX

// Returns the node that the block ends in. A passage along an edge is left without its target.
static Node read_block(Graph *graph, const IrFunction *function, BlockId id, Node node) {
    Node returns_to = GCOV_EXIT_BLOCK;
    FOR_EACH_INSTRUCTION (value, function, id) {
        const Instruction *mark = ir_at(function, value);
        if (mark->opcode == IR_RETURN)
            add_passage(graph, (Passage){node, returns_to, .before = value});
        if (mark->opcode != IR_MARK)
            continue;
        if (mark->variant == MARK_RETURN) {
            returns_to = RETURN_NODE;
        } else if (mark->variant == MARK_CALLED) {
            Node next = new_node();
            add_fake_passage(graph, node);
            add_passage(graph, (Passage){node, next, .before = value});
            node = next;
        } else {
            if (!graph->passages.count) // the first mark is the function's own line
                add_passage(graph, (Passage){GCOV_ENTRY_BLOCK, node, .before = value});
            facts.items[node].has_code = true;
            facts.items[node].has_label |= mark->variant == MARK_LABEL;
            facts.items[node].has_jump |= mark->variant == MARK_JUMP;
            if (mark->index)
                VECTOR_PUSH(graph->lines, (NodeLine){node, graph->lines.count, mark->index});
        }
    }
    const Block *block = ir_block(function, id);
    Opcode terminator = ir_opcode(function, block->last);
    bool is_case = terminator == IR_SWITCH || terminator == IR_INDIRECT_JUMP;
    for (uint32_t i = 0; i < block->successor_count; i++)
        if (ir_block(function, block->successors[i])->is_in_source)
            add_passage(graph, (Passage){node, .edge = {id, i}, .is_case = is_case});
    return node;
}

static void read_function(Graph *graph, IrFunction *function) {
    Node *starts = ARENA_ARRAY(&function->arena, Node, function->blocks.count);
    VECTOR_ZERO(facts, GCOV_FIRST_BLOCK);
    Node node = 0, shared_return = 0;
    FOR_EACH_BLOCK (id, function) {
        if (ir_block(function, id)->is_in_source)
            node = starts[id] = new_node();
        node = read_block(graph, function, id, node);
    }
    for (size_t i = 0; i < graph->passages.count; i++) {
        Passage *passage = &graph->passages.items[i];
        if (passage->edge.from)
            passage->to = starts[ir_edge_target(function, passage->edge)];
        else if (passage->to == RETURN_NODE)
            passage->to = shared_return = shared_return ? shared_return : new_node();
    }
    if (shared_return) {
        facts.items[shared_return].has_code = facts.items[shared_return].has_label = true;
        add_passage(graph, (Passage){shared_return, .to = GCOV_EXIT_BLOCK});
    }
    for (node = GCOV_FIRST_BLOCK; node < facts.count; node++)
        if (!facts.items[node].ways_out)
            add_fake_passage(graph, node);
}

// ---- Tidying

static int compare_passages(const void *first, const void *second) {
    const Passage *a = first, *b = second;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    if (a->to != b->to)
        return a->to < b->to ? -1 : 1;
    return a->edge.from != b->edge.from ? (a->edge.from < b->edge.from ? -1 : 1)
                                        : (int)a->edge.index - (int)b->edge.index;
}

static void gather_arcs(Graph *graph) {
    VECTOR_SORT(graph->passages, compare_passages);
    graph->arcs.count = 0;
    for (size_t i = 0; i < facts.count; i++)
        facts.items[i].ways_in = facts.items[i].ways_out = 0;
    for (size_t i = 0; i < graph->passages.count; i++) {
        const Passage *passage = &graph->passages.items[i];
        if (!i || passage[-1].from != passage->from || passage[-1].to != passage->to) {
            VECTOR_PUSH(graph->arcs, (Arc){passage->from, passage->to, .first_passage = i});
            facts.items[passage->from].ways_out++;
            facts.items[passage->to].ways_in++;
        }
        VECTOR_LAST(graph->arcs).passage_count++;
    }
}

// Makes one node of the two ends of each arc that `joins` accepts.
static void contract(Graph *graph, Arena *arena, bool (*joins)(const Arc *), bool keeps_target) {
    Node *sets = new_node_sets(arena, facts.count);
    size_t kept = 0;
    for (size_t i = 0; i < graph->arcs.count; i++) {
        const Arc *arc = &graph->arcs.items[i];
        Node from = find_node_set(sets, arc->from), to = find_node_set(sets, arc->to);
        if (from != to && arc->from >= GCOV_FIRST_BLOCK && arc->to >= GCOV_FIRST_BLOCK &&
            facts.items[arc->from].ways_out == 1 && joins(arc)) {
            sets[keeps_target ? from : to] = keeps_target ? to : from;
            continue;
        }
        for (uint32_t k = 0; k < arc->passage_count; k++)
            graph->passages.items[kept++] = graph->passages.items[arc->first_passage + k];
    }
    graph->passages.count = kept;

    Node *numbers = ARENA_ARRAY(arena, Node, facts.count), count = 0;
    for (Node node = 0; node < facts.count; node++) {
        if (sets[node] == node) {
            facts.items[count] = facts.items[node];
            numbers[node] = count++;
        }
    }
    facts.count = count;
    for (Passage *passage = graph->passages.items; passage < VECTOR_END(graph->passages);
         passage++) {
        passage->from = numbers[find_node_set(sets, passage->from)];
        passage->to = numbers[find_node_set(sets, passage->to)];
    }
    for (size_t i = 0; i < graph->lines.count; i++)
        graph->lines.items[i].node = numbers[find_node_set(sets, graph->lines.items[i].node)];
    gather_arcs(graph);
}

static bool leaves_empty_node(const Arc *arc) {
    return !facts.items[arc->from].has_code;
}

static bool is_only_way_in(const Arc *arc) {
    return facts.items[arc->to].ways_in == 1 && !facts.items[arc->to].has_label &&
           !facts.items[arc->from].has_jump;
}

static int compare_lines(const void *first, const void *second) {
    const NodeLine *a = first, *b = second;
    return a->node != b->node ? (a->node < b->node ? -1 : 1) : (a->order < b->order ? -1 : 1);
}

void draw_graph(Graph *graph, IrFunction *function) {
    graph->passages.count = graph->lines.count = 0;
    read_function(graph, function);
    gather_arcs(graph);
    contract(graph, &function->arena, leaves_empty_node, true);
    contract(graph, &function->arena, is_only_way_in, false);
    graph->node_count = facts.count;
    VECTOR_SORT(graph->lines, compare_lines);
    for (Arc *arc = graph->arcs.items; arc < VECTOR_END(graph->arcs); arc++) {
        const Passage *passage = &graph->passages.items[arc->first_passage];
        bool is_next =
            arc->to == arc->from + 1 || facts.items[arc->from].ways_out == 1 || passage->before;
        // A switch with two ways out is as good as an if.
        bool is_case = passage->is_case && facts.items[arc->from].ways_out > 2;
        if (passage->is_fake)
            arc->flags = GCOV_FAKE;
        else if (is_next && !is_case && arc->to != GCOV_EXIT_BLOCK)
            arc->flags = GCOV_FALLS_THROUGH;
    }
}
