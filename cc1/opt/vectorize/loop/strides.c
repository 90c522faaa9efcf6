// Getting the elements of several turns into the lanes of a node, and back.
//
// That is one load if they lie side by side. If a turn takes a few at a time, as the red, green and
// blue of a pixel, all are loaded and then dealt out like cards. Further apart, each is loaded
// alone.
#include "cc1/ir/fold.h"
#include "cc1/opt/vectorize/loop/plan.h"

Node *load_run(Graph *graph, IrType type, Value address, int64_t offset) {
    return loaded_node(graph, type, &(Piece){address, .offset = offset}, 1);
}

// A loop that goes backwards through all its arrays may as well have its lanes backwards too.
bool can_mirror(const Plan *plan) {
    bool can = true;
    for (const Place *place = plan->places; place < plan->places + plan->place_count; place++)
        can &= !place->stream->walk.stride || -place->stream->walk.stride == ir_size(place->type);
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        can &= !plan->accumulators[i].is_handed_on &&
               ir_is_integer(ir_type_of(plan->function, plan->accumulators[i].phi));
    return can;
}

static Node *reversed(const Plan *plan, Graph *graph, IrType type, Node *node) {
    uint8_t order[MOST_LANES];
    if (plan->is_mirrored)
        return node;
    for (unsigned i = 0; i < graph->count; i++)
        order[i] = graph->count - 1 - i;
    return shuffled_node(graph, type, node, node, order);
}

// Lane i is number picks[i] of the nodes laid end to end, of which there are two or three.
static Node *pick(Graph *graph, IrType type, Node *const *nodes, unsigned node_count,
                  const uint8_t *picks) {
    uint8_t order[MOST_LANES], rest[MOST_LANES];
    for (unsigned i = 0; i < graph->count; i++) {
        bool is_in_third = picks[i] >= 2 * graph->count;
        order[i] = is_in_third ? ANY_LANE : picks[i];
        rest[i] = is_in_third ? picks[i] - graph->count : i;
    }
    Node *two = shuffled_node(graph, type, nodes[0], nodes[1], order);
    return node_count == 2 ? two : shuffled_node(graph, type, two, nodes[2], rest);
}

// Of the lanes of all the nodes, every `size`th, from number `which` on. Four are two of two.
static Node *deal(Graph *graph, IrType type, Node *const *nodes, unsigned size, unsigned which) {
    uint8_t picks[MOST_LANES];
    if (size == 4) {
        Node *halves[2];
        for (unsigned i = 0; i < 2; i++)
            halves[i] = deal(graph, type, nodes + 2 * i, 2, which % 2);
        return deal(graph, type, halves, 2, which / 2);
    }
    for (unsigned i = 0; i < graph->count; i++)
        picks[i] = i * size + which;
    return pick(graph, type, nodes, size, picks);
}

// The opposite of dealing.
Node *collect(Graph *graph, IrType type, Node *const *nodes, unsigned size, unsigned which) {
    uint8_t picks[MOST_LANES];
    if (size == 4) {
        Node *halves[2];
        for (unsigned i = 0; i < 2; i++)
            halves[i] = collect(graph, type, (Node *[]){nodes[i], nodes[i + 2]}, 2, which / 2);
        return collect(graph, type, halves, 2, which % 2);
    }
    for (unsigned i = 0, at = which * graph->count; i < graph->count; i++, at++)
        picks[i] = at % size * graph->count + at / size;
    return pick(graph, type, nodes, size, picks);
}

// ---- Loads

// Small integers need no shuffle: a wider lane takes in the group, and a shift finds the one.
static Node *load_from_group(Graph *graph, IrType type, Value address, int64_t offset,
                             unsigned size, unsigned which) {
    unsigned bytes = size * ir_size(type);
    if (ir_is_narrow(type) && (bytes == 2 || bytes == 4)) {
        IrType whole = ir_integer_of_size(bytes);
        Node *group = load_run(graph, whole, address, offset);
        return which ? operation_node(graph, IR_SHIFT_RIGHT_UNSIGNED, whole, group,
                                      constant_node(graph, IR_I32, which * bits_in(type)))
                     : group;
    }
    Node *runs[LARGEST_GROUP];
    for (unsigned i = 0; i < size; i++)
        runs[i] = load_run(graph, type, address, offset + i * graph->count * ir_size(type));
    return deal(graph, type, runs, size, which);
}

unsigned group_size(const Place *place) {
    int64_t stride = place->stream->walk.stride, size = ir_size(place->type);
    return stride > size && stride <= LARGEST_GROUP * size && stride % size == 0 &&
                   (place->offset - place->stream->first) % size == 0
               ? stride / size
               : 0;
}

// What lies between the elements is read too. After the last there may be nothing, unless another
// turn follows.
Node *load_place(Plan *plan, Graph *graph, const Value *addresses, const Place *place) {
    const Stream *stream = place->stream;
    Value address = addresses[stream - plan->streams];
    int64_t stride = stream->walk.stride, size = ir_size(place->type);
    if (!stride)
        return uniform_node(graph, place->fixed ? place->fixed : place->load);
    if (stride == size)
        return load_run(graph, place->type, address, place->offset);
    if (stride == -size)
        return reversed(
            plan, graph, place->type,
            load_run(graph, place->type, address, place->offset + stride * (graph->count - 1)));
    if (group_size(place)) {
        int64_t within = (place->offset - stream->first) % stride;
        plan->keeps_last_turn |= place->offset - within + stride > stream->end;
        return load_from_group(graph, place->type, address, place->offset - within,
                               group_size(place), within / size);
    }
    Piece pieces[MOST_LANES];
    for (unsigned i = 0; i < graph->count; i++)
        pieces[i] = (Piece){address, .offset = place->offset + i * stride};
    return loaded_node(graph, place->type, pieces, graph->count);
}

// ---- Stores

// Finds the places of the group that begins with this one. False unless all are stored.
static bool find_group(const Plan *plan, const Place *leader, unsigned *members) {
    unsigned size = group_size(leader), found = 0;
    if (!size || (leader->offset - leader->stream->first) % leader->stream->walk.stride)
        return false;
    for (unsigned which = 0; which < size; which++) {
        for (unsigned i = 0; i < plan->place_count; i++) {
            const Place *place = &plan->places[i];
            if (place->stream == leader->stream && place->type == leader->type &&
                place->stored_in && place->offset == leader->offset + which * ir_size(place->type))
                members[found++] = i;
        }
    }
    return found == size;
}

void store_places(const Plan *plan, Graph *graph, const Value *addresses, Node *const *contents) {
    bool is_done[MOST_PLACES] = {0};
    for (const Place *place = plan->places; place < plan->places + plan->place_count; place++) {
        unsigned members[LARGEST_GROUP], size = group_size(place), bytes = ir_size(place->type);
        Node *nodes[LARGEST_GROUP];
        if (!place->stored_in || !find_group(plan, place, members))
            continue;
        for (unsigned i = 0; i < size; i++) {
            nodes[i] = contents[members[i]];
            is_done[members[i]] = true;
        }
        for (unsigned i = 0; i < size; i++) {
            Node *part = weave_group(plan, graph, addresses, place, nodes, i);
            graph->outputs[graph->output_count++] =
                (Output){part ? part : collect(graph, place->type, nodes, size, i), place->type,
                         addresses[place->stream - plan->streams],
                         place->offset + i * graph->count * bytes, bytes};
        }
    }
    for (unsigned i = 0; i < plan->place_count; i++) {
        const Place *place = &plan->places[i];
        Output output = {contents[i], place->type, addresses[place->stream - plan->streams],
                         place->offset, place->stream->walk.stride};
        if (!place->stored_in || is_done[i])
            continue;
        if (output.stride == -(int64_t)ir_size(place->type)) {
            output.node = reversed(plan, graph, place->type, output.node);
            output.offset += output.stride * (graph->count - 1);
            output.stride = -output.stride;
        }
        graph->outputs[graph->output_count++] = output;
    }
}
