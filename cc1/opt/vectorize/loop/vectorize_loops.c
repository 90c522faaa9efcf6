// Makes an innermost loop do several turns at a time, one in each lane of its vectors.
//
//     for (i = 0; i < n; i++)           for (; i + 4 <= n; i += 4)
//         a[i] = b[i] + k;                  a[i .. i + 3] = b[i .. i + 3] + {k, k, k, k};
//                                       for (; i < n; i++)
//                                           a[i] = b[i] + k;
//
// It must be known beforehand how many turns there will be, and no turn may need the result of the
// last, unless that is a total which can be kept in parts (reductions.c). The steps are:
//
//     streams.c   where does each turn read and write?
//     overlap.c   can one turn's store reach another's load?
//     turns.c     the graph of several turns, with strides.c for memory and totals.c for sums
//     this file   with how many lanes is that less work than the loop as it is?
//     rebuild.c   the new loops, and the ways round them
//
// Needs: loops rotated, counters widened, invariants hoisted, and no unreachable blocks.
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/analysis/frequency.h"
#include "cc1/opt/passes.h"
#include "cc1/opt/remarks.h"
#include "cc1/opt/vectorize/loop/plan.h"

// Work is counted in instructions.
enum {
    LARGEST_BODY = 240,
    TURNING_WORK = 2,   // to count and to branch
    BRANCHING_WORK = 2, // more for a branch in the body, which may go the unexpected way
    TESTING_WORK = 4,   // for each test of overlap
    TOTALLING_WORK = 6,
    WAITING_WORK = 12, // could be done while one floating sum waits for the last
    SMALL_BODY = 12,   // two vectors at a time are worth their space
    LARGE_BODY = 48,   // half as many lanes may be nearly as good
    LATER_STAGES_BODY = 40,
    FEWEST_LATER_LANES = 4,
};

// ---- The shape of the loop

static bool survey_block(Plan *plan, BlockId block, unsigned *size) {
    FOR_EACH_INSTRUCTION (value, plan->function, block) {
        const Instruction *instruction = ir_at(plan->function, value);
        Opcode opcode = instruction->opcode;
        if (++*size > LARGEST_BODY)
            return refuse(plan, "its body is too large");
        if (opcode == IR_CALL)
            return refuse(plan, "it calls a function");
        if (!is_plain(instruction))
            return refuse(plan, "it uses volatile or atomic memory");
        if (!ir_has(instruction, OP_PURE) && opcode != IR_PHI && opcode != IR_LOAD &&
            opcode != IR_STORE && opcode != IR_JUMP && opcode != IR_BRANCH)
            return refuse(plan, "it does something that vectors cannot");
    }
    return true;
}

// Every edge but the last block's goes on to a later block of the body.
static bool survey_body(Plan *plan) {
    const CountedLoop *counted = &plan->counted;
    unsigned size = 0;
    plan->blocks = &counted->loops->order[counted->loop->first];
    plan->block_count = counted->loop->end - counted->loop->first;
    if (plan->block_count > MOST_BODY_BLOCKS)
        return refuse(plan, "it has too many branches");
    for (unsigned index = 0; index < plan->block_count; index++) {
        BlockId id = plan->blocks[index];
        const Block *block = ir_block(plan->function, id);
        if (!survey_block(plan, id, &size))
            return false;
        if (id != counted->back.from &&
            leaves_loop(plan->function, counted->loops, counted->loop, id))
            return refuse(plan, "it may stop in the middle of a turn");
        for (uint32_t i = 0; i < block->successor_count && id != counted->back.from; i++)
            if (index_of_block(plan, block->successors[i]) <= index)
                return refuse(plan, "it has a loop inside it");
    }
    return (plan->blocks[plan->block_count - 1] == counted->back.from &&
            find_bound(counted, &plan->bound)) ||
           refuse(plan, "the number of its turns is not known when it starts");
}

static bool *find_leaving_values(const IrFunction *function, const Loops *loops, Arena *scratch) {
    bool *is_leaving = ARENA_ARRAY(scratch, bool, function->instructions.count);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *user = ir_at(function, value);
            for (uint32_t i = 0; i < user->operand_count; i++) {
                Value operand = ir_operands(user)[i];
                is_leaving[operand] |=
                    loops->innermost[ir_at(function, operand)->block] != loops->innermost[block];
            }
        }
    }
    return is_leaving;
}

// Whatever else is used after the loop is left for its own last turn to compute.
static void note_leaving_values(Plan *plan, const bool *is_leaving) {
    for (unsigned i = 0; i < plan->block_count; i++) {
        FOR_EACH_INSTRUCTION (value, plan->function, plan->blocks[i]) {
            if (!is_leaving[value])
                continue;
            if (plan->leaving_count < MOST_LEAVING && can_compute_final_value(plan, value))
                plan->leaving[plan->leaving_count++] = value;
            else
                plan->keeps_last_turn = true;
        }
    }
}

// A builder without a block folds constants, and makes nothing.
static void count_turns(Plan *plan) {
    CountedLoop nowhere = plan->counted;
    int64_t turns;
    nowhere.before.block = 0;
    if (ir_is_constant(plan->function, build_likely_turns(&nowhere, &plan->bound, &(Value){0}),
                       &turns))
        plan->turns = turns;
}

// ---- Judging

// Only what has a node counts: the rest is addresses, which cost little. Each side of a branch is
// taken to run on half the turns.
static unsigned work_of_turn(const Plan *plan) {
    unsigned halves = 2 * TURNING_WORK;
    for (unsigned i = 0; i < plan->block_count; i++) {
        FOR_EACH_INSTRUCTION (value, plan->function, plan->blocks[i]) {
            const Instruction *scalar = ir_at(plan->function, value);
            unsigned work = plan->nodes[value] ? work_of_scalar(plan->function, scalar) : 0;
            if (scalar->opcode == IR_BRANCH && i + 1 < plan->block_count)
                work = BRANCHING_WORK;
            halves += work * (is_unavoidable(plan, 0, 1U << i) ? 2 : 1);
        }
    }
    return halves / 2;
}

static bool is_added_in_order(const Reduction *reduction) {
    return reduction->is_serial && reduction->combiner == IR_ADD;
}

// Of taking one vector's parts into an accumulator.
static unsigned work_of_reduction(const IrFunction *function, const Reduction *reduction) {
    if (reduction->is_serial)
        return is_added_in_order(reduction) ? 2 * reduction->count : 2;
    return vector_work(function, (VectorOperation){reduction->lane_combiner,
                                                   ir_type_of(function, reduction->parts),
                                                   .lane = reduction->lane});
}

// The work of so many turns at once; 0 if they do not fit in a vector.
static unsigned work_of_vectors(Plan *plan, unsigned count) {
    Graph *graph = describe_turns(plan, count, NULL, 0);
    if (plan->refusal || choose_lanes(graph) * count > LARGEST_VECTOR)
        return 0;
    Draft draft;
    write_draft(&draft, graph, 0);
    unsigned work = work_of_draft(&draft, plan->counted.loop->header, plan->scratch) + TURNING_WORK;
    for (unsigned i = 0; i < graph->reduction_count; i++) {
        work += work_of_reduction(plan->function, &graph->reductions[i]);
        plan->adds_in_order |= is_added_in_order(&graph->reductions[i]);
    }
    drop_draft(&draft);
    return MAX(work, plan->adds_in_order ? WAITING_WORK * count : 0);
}

// A processor can start fewer instructions on vectors than on integers.
static bool pays(const Plan *plan, unsigned count, unsigned work) {
    uint64_t turns = plan->turns && plan->turns < UINT16_MAX ? plan->turns : UINT16_MAX;
    uint64_t vectors = (turns - plan->keeps_last_turn) / count;
    unsigned fixed = plan->test_count * TESTING_WORK + plan->accumulator_count * TOTALLING_WORK;
    if (is_allowed(plan->function, MAY_VECTORIZE_AT_A_LOSS))
        return work && vectors;
    return work && 4 * (vectors * work + fixed) < 3 * vectors * count * work_of_turn(plan);
}

// Tries both ways of choosing lanes, and keeps the better.
static unsigned least_work_of_vectors(Plan *plan, unsigned count) {
    plan->narrows_late = false;
    unsigned early = work_of_vectors(plan, count);
    plan->narrows_late = true;
    unsigned late = early > SMALL_BODY ? work_of_vectors(plan, count) : early;
    plan->narrows_late = late && late < early;
    return plan->narrows_late ? late : early;
}

static unsigned narrowest_element(const Plan *plan) {
    unsigned size = plan->access_count ? SMALLEST_VECTOR : ir_size(IR_I32);
    for (const Place *place = plan->places; place < plan->places + plan->place_count; place++)
        if (place->stream->walk.stride)
            size = MIN(size, ir_size(place->type));
    return size;
}

static unsigned budget(const Plan *plan, unsigned usual) {
    return is_allowed(plan->function, MAY_GROW_CODE) ? 2 * usual : usual;
}

// Starts from a register full of the narrowest elements. Returns the work, or 0 if nothing pays.
static unsigned choose_first_stage(Plan *plan) {
    unsigned most = plan->most_lanes, work = 0;
    if (plan->turns && plan->turns < most)
        most = plan->turns;
    else if (!plan->turns && plan->seen_turns && plan->seen_turns + 1 < (float)most)
        most = (unsigned)plan->seen_turns + 1;
    unsigned count = widest_vector(plan->function) / narrowest_element(plan);
    for (; count > 1 && !plan->refusal; count /= 2) {
        work = count <= most ? least_work_of_vectors(plan, count) : 0;
        if (pays(plan, count, work))
            break;
    }
    if (count < 2 || plan->refusal)
        return 0;
    bool is_small = work <= budget(plan, SMALL_BODY) && count < budget(plan, MOST_LANES / 2);
    unsigned other = is_small ? 2 * count : work > budget(plan, LARGE_BODY) ? count / 2 : 0;
    unsigned other_work = other > 1 && other <= most ? work_of_vectors(plan, other) : 0;
    if (other_work && 8 * other_work * count <= 9 * work * other && pays(plan, other, other_work)) {
        count = other;
        work = other_work;
    }
    plan->stages[plan->stage_count++] = count;
    return work;
}

// The work of a later stage with so many lanes, or 0 if there is no call for one. Many lanes may
// leave many turns over, and arrays of bytes are often only a few long.
static unsigned work_of_later_stage(Plan *plan, unsigned count) {
    unsigned first = plan->stages[0];
    bool is_wanted = plan->turns ? (plan->turns - plan->keeps_last_turn) % first & count
                     : narrowest_element(plan) == 1 ? count < first
                                                    : 4 * count == first;
    unsigned work = is_wanted ? work_of_vectors(plan, count) : 0;
    return pays(plan, count, work) ? work : 0;
}

// If there is room for only one, it is the narrower, which can do the work of both.
static void choose_later_stages(Plan *plan) {
    unsigned room = budget(plan, LATER_STAGES_BODY);
    unsigned narrow = work_of_later_stage(plan, FEWEST_LATER_LANES);
    narrow = narrow <= room ? narrow : 0;
    unsigned wide = work_of_later_stage(plan, 2 * FEWEST_LATER_LANES);
    if (wide && wide + narrow <= room)
        plan->stages[plan->stage_count++] = 2 * FEWEST_LATER_LANES;
    if (narrow)
        plan->stages[plan->stage_count++] = FEWEST_LATER_LANES;
}

static bool choose_stages(Plan *plan) {
    bool has_result = plan->accumulator_count;
    for (unsigned i = 0; i < plan->stream_count; i++)
        has_result |= plan->streams[i].is_stored;
    if (!has_result)
        return refuse(plan, "only its last turn has an effect");
    count_turns(plan);
    plan->is_mirrored = can_mirror(plan);
    if (!choose_first_stage(plan))
        return refuse(plan, plan->adds_in_order ? ROUNDING_REFUSAL : "that would be no less work");
    choose_later_stages(plan);
    return !plan->refusal;
}

// ---- The pass

static void tell(const Plan *plan, const NaturalLoop *loop) {
    BlockId last = plan->counted.back.from ? plan->counted.back.from : loop->header;
    uint32_t position = ir_terminator(plan->function, last)->position;
    if (plan->refusal)
        REMARK(ABOUT_VECTORS, REMARK_MISSED, plan->function, position,
               "the loop is not vectorised: %s", plan->refusal);
    else
        REMARK(ABOUT_VECTORS, REMARK_OPTIMIZED, plan->function, position,
               "the loop is vectorised, to do %u turns at a time%s", plan->stages[0],
               plan->test_count ? " if its arrays turn out not to overlap" : "");
}

// What the plans share is made when the first one gets that far.
typedef struct Planner {
    Loops loops;
    Aliases aliases;
    const bool *is_leaving;
    Node **nodes;
} Planner;

static bool make_plan(Plan *plan, Planner *planner, const NaturalLoop *loop) {
    IrFunction *function = plan->function;
    if (!begin_counted_loop(&plan->counted, function, &planner->loops, loop))
        return refuse(plan, "it has several ways back to its start");
    if (is_cold_block(function, loop->header))
        return refuse(plan, "it never ran in training");
    if (has_profile(function) && is_measured(function, plan->counted.back.from))
        plan->seen_turns = average_turns(function, &planner->loops, loop);
    if (!survey_body(plan) || !find_streams(plan) || !find_accumulators(plan) ||
        !find_overlaps(plan))
        return false;
    if (!planner->nodes) {
        planner->nodes = ARENA_ARRAY(plan->scratch, Node *, function->instructions.count);
        planner->is_leaving = find_leaving_values(function, &planner->loops, plan->scratch);
    }
    plan->nodes = planner->nodes;
    note_leaving_values(plan, planner->is_leaving);
    return choose_stages(plan);
}

// Every loop is judged before any is changed, since that puts the list of loops out of date.
bool vectorize_loops(IrFunction *function, Arena *scratch) {
    if (!may_vectorize(function, MAY_VECTORIZE))
        return false;
    Planner planner = {prepare_loops(function, scratch),
                       .aliases = {.function = function, .scratch = scratch}};
    if (has_profile(function))
        estimate_frequencies(function, &planner.loops, scratch);
    VECTOR(Plan *) chosen = {0};
    Plan *plan = NULL;
    for (uint32_t i = 1; i < planner.loops.count; i++) {
        const NaturalLoop *loop = &planner.loops.items[i];
        if (loop->has_inner_loops)
            continue;
        plan = plan && plan->refusal ? plan : ARENA_NEW(scratch, Plan);
        *plan = (Plan){function, scratch, .aliases = &planner.aliases};
        if (make_plan(plan, &planner, loop))
            VECTOR_PUSH(chosen, plan);
        tell(plan, loop);
    }
    Handovers handovers = {0};
    for (size_t i = 0; i < chosen.count; i++)
        rebuild_loop(chosen.items[i], &handovers);
    for (size_t i = 0; i < handovers.count; i++)
        ir_replace(function, handovers.items[i].old, handovers.items[i].joined);
    bool has_changed = chosen.count;
    VECTOR_FREE(handovers);
    VECTOR_FREE(chosen);
    return has_changed;
}
