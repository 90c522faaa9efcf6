// Where all of a group are computed alike, as in a loop that was unrolled by hand, there is no need
// to deal out the elements and collect them again: the same can be done to them as they lie.
//
//     p[i].x += v[i].x * t;
//     p[i].y += v[i].y * t;         {x0, y0, z0, x1} += {vx0, vy0, vz0, vx1} * t; and so on
//     p[i].z += v[i].z * t;
#include "cc1/opt/vectorize/loop/plan.h"

enum { MOST_WOVEN = 64 };

typedef struct Weaver {
    const Plan *plan;
    Graph *graph;
    const Value *addresses;
    unsigned size, which; // as for collect
    unsigned steps;
} Weaver;

// What the program gets from a narrow place: its bits, or one of their two extensions.
typedef enum Reading { AS_IT_IS, AS_UNSIGNED, AS_SIGNED, READING_COUNT } Reading;

static Node *read_as(Graph *graph, Node *loaded, IrType type, Reading reading) {
    return reading == AS_IT_IS ? loaded : extended_node(graph, loaded, type, reading == AS_SIGNED);
}

// The nodes are those of a group of places that starts with this one.
static bool is_loaded_group(const Weaver *weaver, const Place *leader, Node *const *nodes,
                            Reading reading) {
    const Place *end = weaver->plan->places + weaver->plan->place_count;
    unsigned found = 0;
    for (const Place *place = weaver->plan->places; place < end; place++) {
        uint64_t which = (uint64_t)(place->offset - leader->offset) / ir_size(leader->type);
        found += place->stream == leader->stream && place->type == leader->type && place->loaded &&
                 group_size(place) == weaver->size && which < weaver->size &&
                 nodes[which] == read_as(weaver->graph, place->loaded, place->type, reading);
    }
    return found == weaver->size && group_size(leader) == weaver->size;
}

// `type` is what the user takes the nodes for.
static Node *weave_loads(const Weaver *weaver, IrType type, Node *const *nodes) {
    const Plan *plan = weaver->plan;
    for (const Place *leader = plan->places; leader < plan->places + plan->place_count; leader++) {
        Reading end = ir_is_narrow(leader->type) ? READING_COUNT : AS_UNSIGNED;
        Reading reading = ir_is_narrow(leader->type) && ir_is_smaller(leader->type, type);
        while (reading < end && !is_loaded_group(weaver, leader, nodes, reading))
            reading++;
        if (reading == end)
            continue;
        int64_t offset =
            leader->offset + weaver->which * weaver->graph->count * ir_size(leader->type);
        Node *run = load_run(weaver->graph, leader->type,
                             weaver->addresses[leader->stream - plan->streams], offset);
        return read_as(weaver->graph, run, leader->type, reading);
    }
    return NULL;
}

static bool fits_either_way(const Node *node) {
    return fits(node, node->type, true) || fits(node, node->type, false);
}

// A wider user takes a node that fits its type as it is, with no extension. The woven node cannot
// serve for two of those if one is signed and the other unsigned.
static bool loses_extension(const Weaver *weaver, const Node *woven, Node *const *nodes) {
    bool had_one = false;
    for (unsigned i = 0; i < weaver->size; i++)
        had_one |= fits_either_way(nodes[i]);
    return had_one && !fits_either_way(woven);
}

// NULL unless the nodes are alike all the way down to loaded groups and to scalars.
static Node *weave(Weaver *weaver, IrType type, Node *const *nodes) {
    const Node *first = nodes[0];
    Node model = {first->opcode, first->type, first->operand_type, first->condition,
                  .span = first->span};
    Node *loads = weave_loads(weaver, type, nodes);
    if (loads || ++weaver->steps > MOST_WOVEN || model.opcode == IR_SHUFFLE)
        return loads;
    for (unsigned i = 1; i < weaver->size; i++) {
        if (nodes[i]->opcode != model.opcode || nodes[i]->operand_type != model.operand_type ||
            nodes[i]->condition != model.condition ||
            (model.opcode != IR_BROADCAST && nodes[i]->type != model.type) ||
            (is_shift_or_rotation(model.opcode) && nodes[i]->operands[1] != first->operands[1]))
            return NULL;
        model.span = join_spans(model.span, nodes[i]->span);
    }
    if (model.opcode == IR_BROADCAST)
        return collect(weaver->graph, ir_is_integer(model.type) ? IR_I64 : model.type, nodes,
                       weaver->size, weaver->which);
    if (ir_is_integer(model.type) && loses_extension(weaver, &model, nodes))
        return NULL;
    for (unsigned j = 0; j < MOST_NODE_OPERANDS && first->operands[j]; j++) {
        Node *operands[LARGEST_GROUP];
        for (unsigned i = 0; i < weaver->size; i++)
            operands[i] = nodes[i]->operands[j];
        model.operands[j] = weave(weaver, IR_I64, operands);
        if (!model.operands[j])
            return NULL;
    }
    return first->operands[0] ? add_node(weaver->graph, model) : NULL;
}

Node *weave_group(const Plan *plan, Graph *graph, const Value *addresses, const Place *leader,
                  Node *const *nodes, unsigned which) {
    return weave(&(Weaver){plan, graph, addresses, group_size(leader), .which = which},
                 leader->type, nodes);
}
