// Describing several turns of a loop as one graph.
//
// The lanes cannot go their own ways at a branch, so all of them do the work of both sides. Each
// edge gets a mask of the lanes that would have taken it, and where edges meet, the masks choose.
// What each place in memory holds is followed in the same way, and stored once, at the end.
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/vectorize/loop/plan.h"

enum { LARGEST_GRAPH = 400 };

typedef struct Turns {
    Plan *plan;
    Graph *graph;
    IrBuilder *builder;
    Value done;
    Value addresses[MOST_STREAMS];
    // What each place holds at the end of each block; NULL if that is what it held before the turn.
    Node *contents[MOST_BODY_BLOCKS][MOST_PLACES];
} Turns;

static Node *node_of(Turns *turns, Value value);

// ---- Masks. NULL stands for all the lanes.

static Node *mask_of_block(Turns *turns, BlockId top, BlockId block);

// Of the lanes that pass `top`, which dominates the edge.
static Node *mask_of_edge(Turns *turns, BlockId top, Edge edge) {
    const IrFunction *function = turns->plan->function;
    Node *reaching = mask_of_block(turns, top, edge.from);
    if (ir_terminator(function, edge.from)->opcode != IR_BRANCH)
        return reaching;
    Value condition = condition_of(ir_terminator(function, edge.from));
    Node *mask =
        mask_node(turns->graph, node_of(turns, condition), ir_type_of(function, condition));
    if (edge.index)
        mask = operation_node(turns->graph, IR_NOT, IR_I64, mask, NULL);
    return reaching ? operation_node(turns->graph, IR_AND, IR_I64, reaching, mask) : mask;
}

static BlockId dominator_of(const Plan *plan, BlockId block) {
    return plan->counted.loops->dominators.nodes[block].parent;
}

static Node *mask_of_block(Turns *turns, BlockId top, BlockId block) {
    const Plan *plan = turns->plan;
    if (block == top)
        return NULL;
    BlockId parent = dominator_of(plan, block);
    if (is_unavoidable(plan, index_of_block(plan, parent), 1U << index_of_block(plan, block)))
        return mask_of_block(turns, top, parent);
    Node *mask = NULL;
    for (uint32_t i = 0; i < ir_block(plan->function, block)->predecessor_count; i++) {
        Node *more = mask_of_edge(turns, top, ir_incoming_edge(plan->function, block, i));
        mask = mask ? operation_node(turns->graph, IR_OR, IR_I64, mask, more) : more;
    }
    return mask;
}

// Adds what comes by one more edge to the choice so far. Either may be NULL, for what cannot
// matter.
static Node *join_edge(Turns *turns, BlockId block, uint32_t arrival, IrType type, Node *arriving,
                       Node *others) {
    if (!arriving || !others || arriving == others)
        return arriving ? arriving : others;
    Node *mask = mask_of_edge(turns, dominator_of(turns->plan, block),
                              ir_incoming_edge(turns->plan->function, block, arrival));
    return mask ? choice_node(turns->graph, type, mask, arriving, others) : arriving;
}

// ---- Values

Value build_counter_after(IrBuilder *builder, const Counter *counter, Value turns) {
    turns = build_resize(builder, turns, ir_type_of(builder->function, counter->start), false);
    return build_binary(builder, IR_ADD, counter->start,
                        build_immediate(builder, IR_MULTIPLY, turns, counter->step));
}

// For a scalar that is not the one with which the graph was judged, and must make no difference.
static Node *varying_node(Graph *graph, Value scalar) {
    return add_node(graph, (Node){IR_BROADCAST, ir_type_of(graph->function, scalar),
                                  .scalar = scalar, .span = ANY_SPAN});
}

// What a turn merely hands on to the next is in the lane before, or else comes from the last
// vector.
static Node *describe_accumulator(Turns *turns, Value phi) {
    Plan *plan = turns->plan;
    Graph *graph = turns->graph;
    IrType type = ir_type_of(plan->function, phi);
    unsigned index = 0;
    while (plan->accumulators[index].phi != phi)
        index++;
    if (!plan->accumulators[index].is_handed_on)
        return add_node(graph,
                        (Node){IR_PHI, type, .scalar = phi, .span = ANY_SPAN, .phis = 1U << index});
    uint8_t order[MOST_LANES];
    for (unsigned i = 0; i < graph->count; i++)
        order[i] = graph->count - 1 + i;
    Node *earlier = varying_node(graph, plan->accumulators[index].so_far);
    return shuffled_node(graph, type, earlier, node_of(turns, next_value_of(plan, phi)), order);
}

static Node *describe_header_phi(Turns *turns, Value phi) {
    Plan *plan = turns->plan;
    Graph *graph = turns->graph;
    IrType type = ir_type_of(plan->function, phi);
    Counter counter;
    if (!find_counter(plan->function, plan->counted.back, phi, &counter))
        return describe_accumulator(turns, phi);
    Value steps[MOST_LANES];
    for (unsigned i = 0; i < graph->count; i++)
        steps[plan->is_mirrored ? graph->count - 1 - i : i] =
            ir_constant(plan->function, type, (uint64_t)counter.step * i);
    Node *first = varying_node(
        graph, turns->builder ? build_counter_after(turns->builder, &counter, turns->done) : phi);
    return operation_node(graph, IR_ADD, type, first, gathered_node(graph, steps));
}

static Node *describe_phi(Turns *turns, Value phi) {
    Instruction join = *ir_at(turns->plan->function, phi);
    if (join.block == turns->plan->counted.loop->header)
        return describe_header_phi(turns, phi);
    Node *node = NULL;
    for (uint32_t i = join.operand_count; i--;)
        node = join_edge(turns, join.block, i, join.type,
                         node_of(turns, ir_operand(turns->plan->function, phi, i)), node);
    return node;
}

// Whether it compares with a constant what a branch on the way to it has just compared, as a clamp
// does. Any NaN has then raised its exception already.
static bool repeats_comparison(const Plan *plan, const Instruction *scalar) {
    const IrFunction *function = plan->function;
    const Instruction *branch = ir_terminator(function, dominator_of(plan, scalar->block));
    if ((scalar->opcode != IR_COMPARE && scalar->opcode != IR_FLOATING_SELECT) ||
        branch->opcode != IR_BRANCH || ir_opcode(function, right_of(scalar)) != IR_CONSTANT)
        return false;
    const Instruction *test = ir_at(function, condition_of(branch));
    return test->opcode == IR_COMPARE && test->block == plan->counted.loop->header &&
           is_signed_order(test->condition) && !test->integer && left_of(test) == left_of(scalar);
}

// Floating arithmetic must raise no exception in a lane that would have gone round it. So it is
// given harmless numbers there.
static Node *describe_operation_at(Turns *turns, Value value) {
    Plan *plan = turns->plan;
    IrFunction *function = plan->function;
    Instruction scalar = *ir_at(function, value);
    Node *operands[IR_INLINE_OPERANDS];
    Node *mask = can_speculate(function, &scalar) || is_allowed(function, MAY_IGNORE_TRAPS) ||
                         repeats_comparison(plan, &scalar)
                     ? NULL
                     : mask_of_block(turns, plan->counted.loop->header, scalar.block);
    for (uint32_t i = 0; i < scalar.operand_count; i++) {
        IrType type = ir_type_of(function, ir_operands(&scalar)[i]);
        bool is_divisor = scalar.opcode == IR_DIVIDE && i == 1;
        operands[i] = node_of(turns, ir_operands(&scalar)[i]);
        if (mask && i < 2)
            operands[i] =
                choice_node(turns->graph, type, mask, operands[i],
                            constant_node(turns->graph, type,
                                          is_divisor ? identity_bits(IR_MULTIPLY, type) : 0));
    }
    return node_like(turns->graph, &scalar, operands);
}

// After a refusal any node will do.
static Node *node_of(Turns *turns, Value value) {
    Plan *plan = turns->plan;
    const Instruction *scalar = ir_at(plan->function, value);
    if (is_invariant(&plan->counted, value))
        return uniform_node(turns->graph, value);
    if (plan->nodes[value])
        return plan->nodes[value];
    if (turns->graph->size > LARGEST_GRAPH)
        refuse(plan, "its body is too large");
    else if (scalar->opcode == IR_PHI ? !ir_is_lane(scalar->type)
                                      : !has_vector_form(plan->function, scalar))
        refuse(plan, ir_has(scalar, OP_MAY_TRAP)
                         ? "vectors of integers cannot be divided by a variable"
                         : "it does something that vectors cannot");
    return plan->nodes[value] = plan->refusal              ? uniform_node(turns->graph, value)
                                : scalar->opcode == IR_PHI ? describe_phi(turns, value)
                                                           : describe_operation_at(turns, value);
}

// ---- Memory

static Node *first_contents(Turns *turns, Place *place) {
    return place->loaded = load_place(turns->plan, turns->graph, turns->addresses, place);
}

// A place that is never read is sure to be stored to again, on the ways where it has not been yet.
static void join_contents(Turns *turns, BlockId id, unsigned which) {
    Plan *plan = turns->plan;
    Place *place = &plan->places[which];
    const Block *block = ir_block(plan->function, id);
    Node *joined = NULL;
    for (uint32_t i = block->predecessor_count; i--;) {
        Node *arriving = turns->contents[index_of_block(plan, block->predecessors[i])][which];
        if (!arriving && place->load)
            arriving = first_contents(turns, place);
        joined = join_edge(turns, id, i, place->type, arriving, joined);
    }
    turns->contents[index_of_block(plan, id)][which] = joined;
}

static void follow_memory(Turns *turns) {
    Plan *plan = turns->plan;
    const Access *access = plan->accesses, *end = access + plan->access_count;
    for (unsigned which = 0; which < plan->place_count; which++)
        plan->places[which].loaded = NULL;
    for (const Access *load = access; load < end; load++) {
        turns->graph->position = ir_at(plan->function, load->value)->position;
        if (!load->place->stored_in)
            plan->nodes[load->value] = first_contents(turns, load->place);
    }
    for (unsigned index = 0; index < plan->block_count; index++) {
        for (unsigned which = 0; index && which < plan->place_count; which++)
            if (plan->places[which].stored_in)
                join_contents(turns, plan->blocks[index], which);
        for (; access < end && ir_at(plan->function, access->value)->block == plan->blocks[index];
             access++) {
            Instruction scalar = *ir_at(plan->function, access->value);
            Node **held = &turns->contents[index][access->place - plan->places];
            turns->graph->position = scalar.position;
            if (scalar.opcode == IR_STORE)
                *held = node_of(turns, stored_value_of(&scalar));
            plan->nodes[access->value] = *held ? *held : first_contents(turns, access->place);
        }
    }
}

Graph *describe_turns(Plan *plan, unsigned count, IrBuilder *builder, Value done) {
    Graph *graph = ARENA_NEW(plan->scratch, Graph);
    *graph =
        (Graph){plan->function, plan->scratch, .count = count, .narrows_late = plan->narrows_late};
    Turns turns = {plan, graph, builder, .done = done};
    for (unsigned i = 0; i < plan->block_count; i++)
        FOR_EACH_INSTRUCTION (value, plan->function, plan->blocks[i])
            plan->nodes[value] = NULL;
    for (unsigned i = 0; i < plan->stream_count; i++) {
        const Stream *stream = &plan->streams[i];
        turns.addresses[i] = builder ? build_pointer_sum(builder, stream->start,
                                                         build_immediate(builder, IR_MULTIPLY, done,
                                                                         stream->walk.stride))
                                     : stream->address;
    }
    follow_memory(&turns);
    store_places(plan, graph, turns.addresses, turns.contents[plan->block_count - 1]);
    for (unsigned i = 0; i < graph->output_count; i++)
        if (graph->outputs[i].node->phis)
            refuse(plan, "what it stores depends on the turns before");
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        describe_total(plan, graph, i,
                       node_of(&turns, next_value_of(plan, plan->accumulators[i].phi)));
    return graph;
}
