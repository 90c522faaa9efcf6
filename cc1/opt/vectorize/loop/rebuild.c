// Putting the new loops in front of the old one, which stays for the turns that are left over.
//
//     preheader:  turns = ...                     if too few, or the arrays overlap, go to resume
//     each stage: end = turns, rounded down       while done != end: a vector of turns
//     after:      if done == turns, go to join
//     resume:     the old loop, from where the stages stopped
//     join:       what followed it
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/vectorize/loop/plan.h"

enum { MOST_WRITTEN_OUT = 4 };

typedef struct Rebuilder {
    Plan *plan;
    IrBuilder builder; // at the end of the latest new block
    Value turns, done;
    Value totals[MOST_REDUCTIONS];
} Rebuilder;

static void end_with_branch(IrBuilder *builder, Value condition, BlockId if_true,
                            BlockId if_false) {
    BUILD(builder, IR_BRANCH, IR_VOID, condition);
    ir_attach_branch(builder->function, builder->block, if_true, if_false);
}

// With a profile, the old loop's turns are shared out among the new ones and itself.
static void expect_turns(const Plan *plan, Edge back, float turns) {
    float counts[2];
    counts[back.index] = MAX(turns, 2) - 1;
    counts[!back.index] = 1;
    if (plan->seen_turns)
        ir_set_counts(plan->function, back.from, counts);
}

// These two are for a block that has two predecessors.
static void fill_phi(IrFunction *function, Value phi, Value first, Value second) {
    ir_operands(ir_at(function, phi))[0] = first;
    ir_operands(ir_at(function, phi))[1] = second;
}

static Value join_values(IrFunction *function, BlockId block, Value first, Value second) {
    Value phi = ir_new_phi(function, block, ir_type_of(function, first));
    fill_phi(function, phi, first, second);
    return phi;
}

// ---- A stage

// Makes a loop of the builder's block, and goes on after it. The parts of a reduction are gathered
// on the way round, unless it is serial: then it is its total that goes round.
static void close_loop(Rebuilder *rebuilder, Graph *graph, Value done, Value end) {
    const Plan *plan = rebuilder->plan;
    IrBuilder *builder = &rebuilder->builder;
    IrFunction *function = builder->function;
    BlockId body = builder->block, after = ir_new_block_after(function, body);
    Value next = build_immediate(builder, IR_ADD, done, graph->count);
    end_with_branch(builder, build_compare(builder, IF_NOT_EQUAL, next, end), body, after);
    fill_phi(function, done, rebuilder->done, next);
    expect_turns(plan, (Edge){body, 0},
                 graph->count == plan->stages[0] ? plan->seen_turns / (float)graph->count : 0);
    ir_block(function, body)->awaits_unrolling =
        plan->turns && plan->turns / graph->count <= MOST_WRITTEN_OUT;
    IrBuilder inside = ir_before(function, next);
    builder->block = after;
    for (unsigned i = 0; i < graph->reduction_count; i++) {
        const Accumulator *accumulator = &plan->accumulators[i];
        const Reduction *reduction = &graph->reductions[i];
        Value start = rebuilder->totals[i];
        if (reduction->is_serial) {
            rebuilder->totals[i] = build_new_total(&inside, accumulator, reduction,
                                                   reduction->parts, accumulator->so_far);
            fill_phi(function, accumulator->so_far, start, rebuilder->totals[i]);
            continue;
        }
        Value phi = ir_new_phi(function, body, ir_type_of(function, reduction->parts));
        Value parts = build_more_parts(&inside, reduction, phi, reduction->parts);
        fill_phi(function, phi, neutral_parts(function, reduction), parts);
        ir_delete(function, accumulator->so_far);
        rebuilder->totals[i] = build_new_total(builder, accumulator, reduction, parts, start);
    }
}

// The builder's block is empty, and has one predecessor. With no `end`, one vector is all there is.
static void build_vectors(Rebuilder *rebuilder, unsigned count, Value end) {
    Plan *plan = rebuilder->plan;
    IrBuilder *builder = &rebuilder->builder;
    IrFunction *function = builder->function;
    Value done =
        end ? ir_new_phi(function, builder->block, function->pointer_type) : rebuilder->done;
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        plan->accumulators[i].so_far =
            end ? ir_new_phi(function, builder->block, ir_type_of(function, rebuilder->totals[i]))
                : rebuilder->totals[i];
    Graph *graph = describe_turns(plan, count, builder, done);
    assert(!plan->refusal); // the same graph has been judged
    Draft draft;
    choose_lanes(graph);
    write_draft(&draft, graph, builder->position);
    keep_draft(&draft, builder);
    if (end)
        close_loop(rebuilder, graph, done, end);
    for (unsigned i = 0; !end && i < graph->reduction_count; i++)
        rebuilder->totals[i] =
            build_new_total(builder, &plan->accumulators[i], &graph->reductions[i],
                            graph->reductions[i].parts, rebuilder->totals[i]);
}

static void build_stage(Rebuilder *rebuilder, unsigned stage) {
    const Plan *plan = rebuilder->plan;
    IrBuilder *builder = &rebuilder->builder;
    IrFunction *function = plan->function;
    unsigned count = plan->stages[stage];
    bool is_once = stage && plan->stages[stage - 1] == 2 * count;
    Value end = build_immediate(builder, IR_AND, rebuilder->turns, -(uint64_t)count);
    BlockId body = ir_new_block_after(function, builder->block);
    BlockId next = ir_new_block_after(function, body);
    Value has_work = plan->stage_count == 1
                         ? ir_constant(function, IR_I32, 1)
                         : build_compare(builder, IF_NOT_EQUAL, rebuilder->done, end);
    end_with_branch(builder, has_work, body, next);
    Value earlier[MOST_REDUCTIONS];
    memcpy(earlier, rebuilder->totals, sizeof earlier);
    builder->block = body;
    build_vectors(rebuilder, count, is_once ? 0 : end);
    ir_end_with_jump(function, builder->block, next, builder->position);
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        rebuilder->totals[i] = join_values(function, next, earlier[i], rebuilder->totals[i]);
    builder->block = next;
    rebuilder->done = end;
}

// ---- Leaving

static int accumulator_fed_by(const Plan *plan, Value value) {
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        if (next_value_of(plan, plan->accumulators[i].phi) == value)
            return (int)i;
    return -1;
}

bool can_compute_final_value(const Plan *plan, Value value) {
    return accumulator_fed_by(plan, value) >= 0 ||
           find_tested_counter(plan->function, plan->counted.back, value, &(Counter){0},
                               &(int64_t){0});
}

static Value build_final_value(Rebuilder *rebuilder, Value value) {
    const Plan *plan = rebuilder->plan;
    IrBuilder *builder = &rebuilder->builder;
    Counter counter;
    int64_t offset = 0;
    if (!find_tested_counter(plan->function, plan->counted.back, value, &counter, &offset))
        return rebuilder->totals[accumulator_fed_by(plan, value)];
    Value last =
        build_immediate(builder, IR_ADD, build_counter_after(builder, &counter, rebuilder->turns),
                        (uint64_t)offset - counter.step);
    return build_resize(builder, last, ir_type_of(plan->function, value), false);
}

// Values keep no lists of their users. So the loop gets a twin of the value, and the value itself
// is replaced for all other users.
static Value make_twin(const Plan *plan, Value value) {
    IrFunction *function = plan->function;
    Instruction original = *ir_at(function, value);
    Value twin = ir_new_instruction(function, original.opcode, original.type,
                                    ir_room_for(original.operand_count));
    Instruction *copy = ir_at(function, twin);
    copy->operand_count = original.operand_count;
    copy->integer = original.integer;
    memcpy(ir_operands(copy), ir_operands(&original), original.operand_count * sizeof value);
    copy->flags = original.flags;
    copy->variant = original.variant;
    copy->position = original.position;
    ir_insert(function, twin, original.block, value);
    for (unsigned i = 0; i < plan->block_count; i++) {
        FOR_EACH_INSTRUCTION (user, function, plan->blocks[i]) {
            Value *operands = ir_operands(ir_at(function, user));
            for (uint32_t j = 0; j < ir_at(function, user)->operand_count; j++)
                operands[j] = operands[j] == value ? twin : operands[j];
        }
    }
    return twin;
}

static void leave_if_done(Rebuilder *rebuilder, BlockId onward, const Value *finals,
                          Handovers *handovers) {
    const Plan *plan = rebuilder->plan;
    IrBuilder *builder = &rebuilder->builder;
    Edge back = plan->counted.back;
    BlockId join = ir_split_edge(plan->function, (Edge){back.from, !back.index});
    end_with_branch(builder, build_compare(builder, IF_EQUAL, rebuilder->done, rebuilder->turns),
                    join, onward);
    for (unsigned i = 0; i < plan->leaving_count; i++) {
        Value twin = make_twin(plan, plan->leaving[i]);
        VECTOR_PUSH(*handovers, (Handover){plan->leaving[i],
                                           join_values(plan->function, join, twin, finals[i])});
    }
}

// The old loop's phis start from where the new loops stopped, or else from where they always did.
// `onward` is where the new loops go if they have not finished.
static void resume_from(Rebuilder *rebuilder, BlockId onward, BlockId resume) {
    const Plan *plan = rebuilder->plan;
    IrFunction *function = plan->function;
    ir_end_with_jump(function, onward, resume, rebuilder->builder.position);
    IrBuilder builder = ir_before_terminator(function, onward);
    unsigned accumulator = 0;
    FOR_EACH_PHI (phi, function, plan->counted.loop->header) {
        Counter counter;
        Value reached = find_counter(function, plan->counted.back, phi, &counter)
                            ? build_counter_after(&builder, &counter, rebuilder->done)
                            : rebuilder->totals[accumulator++];
        Value joined = join_values(function, resume, first_value_of(plan, phi), reached);
        ir_operands(ir_at(function, phi))[ir_block(function, resume)->arrivals[0]] = joined;
    }
}

static void load_fixed_places(Plan *plan, IrBuilder *builder) {
    for (Place *place = plan->places; place < plan->places + plan->place_count; place++)
        if (!place->stream->walk.stride)
            place->fixed =
                build_load(builder, place->type,
                           build_offset(builder, place->stream->start, place->offset), 0);
}

// Goes on to a new block if all is well. Returns the block before the old loop, which is where to
// go if it is not.
static BlockId test_guards(Rebuilder *rebuilder) {
    Plan *plan = rebuilder->plan;
    IrFunction *function = plan->function;
    IrBuilder *before = &plan->counted.before, *builder = &rebuilder->builder;
    Value guards[2 + MOST_OVERLAP_TESTS + MOST_NARROW_INDEXES];
    Value turns = build_likely_turns(&plan->counted, &plan->bound, &guards[0]);
    guards[1] = build_compare_immediate(
        before, IF_ABOVE_EQUAL, turns, plan->stages[plan->stage_count - 1] + plan->keeps_last_turn);
    rebuilder->turns = build_immediate(before, IR_SUBTRACT, turns, plan->keeps_last_turn);
    unsigned count = 2 + build_guards(plan, rebuilder->turns, guards + 2);
    BlockId resume = ir_split_edge(function, (Edge){builder->block, 0});
    BlockId bypass = ir_split_edge(function, (Edge){builder->block, 0});
    ir_remove_terminator(function, builder->block);
    for (unsigned i = 0; i < count; i++) {
        BlockId next = ir_new_block_after(function, builder->block);
        end_with_branch(builder, guards[i], next, bypass);
        ir_terminator(function, builder->block)->likelihood =
            i > 1 || plan->seen_turns >= (float)plan->stages[0] ? LIKELY_TRUE : EVEN_ODDS;
        builder->block = next;
    }
    return resume;
}

void rebuild_loop(Plan *plan, Handovers *handovers) {
    IrFunction *function = plan->function;
    IrBuilder *before = &plan->counted.before;
    before->position = ir_terminator(function, plan->counted.back.from)->position;
    Rebuilder rebuilder = {plan,
                           {function, before->block, .position = before->position},
                           .done = ir_constant(function, function->pointer_type, 0)};
    for (Stream *stream = plan->streams; stream < plan->streams + plan->stream_count; stream++)
        stream->start = build_first_value(plan, stream->address);
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        rebuilder.totals[i] = first_value_of(plan, plan->accumulators[i].phi);
    BlockId resume = test_guards(&rebuilder);
    load_fixed_places(plan, &rebuilder.builder);
    for (unsigned stage = 0; stage < plan->stage_count; stage++)
        build_stage(&rebuilder, stage);

    Value finals[MOST_LEAVING];
    for (unsigned i = 0; i < plan->leaving_count && !plan->keeps_last_turn; i++)
        finals[i] = build_final_value(&rebuilder, plan->leaving[i]);
    BlockId onward = plan->keeps_last_turn ? rebuilder.builder.block
                                           : ir_new_block_after(function, rebuilder.builder.block);
    resume_from(&rebuilder, onward, resume);
    expect_turns(plan, plan->counted.back, 0);
    if (!plan->keeps_last_turn)
        leave_if_done(&rebuilder, onward, finals, handovers);
    ir_block(function, plan->counted.loop->header)->awaits_unrolling =
        plan->turns && !plan->test_count && !plan->narrow_index_count;
}
