// Whether a graph is less work than the instructions that it would replace. Any scalar that has
// other users is still computed for those, so the gain is only what would have no users left.
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/vectorize/block/bundles.h"

enum { LEAST_GAIN = 3 };

void survey_function(Bundler *bundler) {
    const IrFunction *function = bundler->function;
    uint32_t rank = 0;
    if (bundler->scalars)
        return;
    bundler->scalar_count = function->instructions.count;
    bundler->scalars = ARENA_ARRAY(bundler->scratch, Scalar, bundler->scalar_count);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *user = ir_at(function, value);
            bundler->scalars[value].rank = rank++;
            for (uint32_t i = 0; i < user->operand_count; i++)
                bundler->scalars[ir_operands(user)[i]].uses++;
        }
    }
}

void begin_graph(Bundler *bundler, unsigned count, Value end, const Value *stores) {
    bundler->graph = ARENA_NEW(bundler->scratch, Graph);
    bundler->graph->function = bundler->function;
    bundler->graph->arena = bundler->scratch;
    bundler->graph->count = count;
    bundler->graph->position = ir_at(bundler->function, end)->position;
    bundler->end = end;
    bundler->stores = stores;
    bundler->effort = 0;
}

void add_use(Bundler *bundler, Value value) {
    if (value >= bundler->scalar_count)
        return;
    bundler->scalars[value].uses++;
    VECTOR_PUSH(bundler->gained, value);
}

// The work that is saved if the instruction goes, with all that only it needs.
static unsigned work_without(Bundler *bundler, Value value) {
    VECTOR(Value) unused = {0};
    unsigned work = 0;
    VECTOR_PUSH(unused, value);
    while (unused.count) {
        value = VECTOR_POP(unused);
        work += work_of_scalar(bundler->function, ir_at(bundler->function, value));
        for (uint32_t i = 0; i < ir_at(bundler->function, value)->operand_count; i++) {
            Value operand = ir_operand(bundler->function, value, i);
            const Instruction *source = ir_at(bundler->function, operand);
            if (!is_at_hand(bundler, operand))
                continue;
            VECTOR_PUSH(bundler->lost, operand);
            if (!--bundler->scalars[operand].uses && source->opcode != IR_PHI &&
                !has_effect(source))
                VECTOR_PUSH(unused, operand);
        }
    }
    VECTOR_FREE(unused);
    return work;
}

// A wide load may have to wait for narrower stores before it, so it must gain more than a little.
static bool is_better(const Graph *graph, unsigned work, unsigned old_work) {
    if (is_allowed(graph->function, MAY_VECTORIZE_AT_A_LOSS))
        return true;
    if (graph->size == 1 && graph->first->opcode == IR_BROADCAST)
        return work < old_work;
    return work + LEAST_GAIN <= old_work && 4 * work <= 3 * old_work;
}

bool try_graph(Bundler *bundler, const Value *replaced, unsigned count, unsigned more_work) {
    IrFunction *function = bundler->function;
    IrBuilder where = ir_before(function, bundler->end);
    bool is_kept = choose_lanes(bundler->graph) * bundler->graph->count <= LARGEST_VECTOR;
    if (is_kept) {
        Draft draft;
        write_draft(&draft, bundler->graph, where.position);
        for (size_t i = 0; i < draft.ordered.count; i++)
            for (uint32_t j = 0; j < ir_at(function, draft.ordered.items[i])->operand_count; j++)
                add_use(bundler, ir_operand(function, draft.ordered.items[i], j));
        unsigned old_work = 0;
        for (unsigned i = 0; i < count; i++)
            old_work += work_without(bundler, replaced[i]);
        is_kept = is_better(bundler->graph, work_of_draft(&draft, 0, bundler->scratch) + more_work,
                            old_work);
        if (is_kept)
            keep_draft(&draft, &where);
        else
            drop_draft(&draft);
    }
    for (size_t i = 0; i < bundler->gained.count && !is_kept; i++)
        bundler->scalars[bundler->gained.items[i]].uses--;
    for (size_t i = 0; i < bundler->lost.count && !is_kept; i++)
        bundler->scalars[bundler->lost.items[i]].uses++;
    bundler->gained.count = bundler->lost.count = 0;
    bundler->has_changed |= is_kept;
    return is_kept;
}
