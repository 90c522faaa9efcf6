// Jump threading. Where the way into a block decides the branch at its end, that edge gets its own
// copy of the block, without the branch. This is what remains of `if (is_ready(x))` after inlining:
// each `return 0` and `return 1` can go straight to its own side.
//
// Needs: branches on comparisons, as the simplifier leaves them. Preserves: the entries of loops.
#include "cc1/opt/branches/thread_jumps.h"

#include "cc1/ir/fold.h"
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/conditions.h"
#include "cc1/opt/analysis/frequency.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/branches/duplicate.h"
#include "cc1/opt/passes.h"

enum {
    LARGEST_COPY = 8,
    LARGEST_TEST = 2, // a comparison and a branch
    MOST_EDGES = 64,
    MOST_THREADS = 256, // at one go: each may make the graph harder for every other
    DEEPEST_EVALUATION = 4,
    MOST_DOMINATORS = 6,
};

// Besides the index of a successor: the copy is worth having, but keeps its branch; or it is not.
enum { ANY_SUCCESSOR = UINT32_MAX - 1, NO_THREAD };

typedef struct Thread {
    Edge entry;
    uint32_t successor;
} Thread;

typedef struct Threader {
    IrFunction *function;
    Dominators dominators;
    uint8_t *const *onward; // or NULL
    VECTOR(Thread) threads;
} Threader;

// What a value is when its block is entered by this edge, in terms of constants and earlier
// values; or 0.
static Value value_on_edge(IrFunction *function, Edge edge, Value value, int depth) {
    Instruction instruction = *ir_at(function, value);
    if (instruction.block != ir_edge_target(function, edge))
        return value;
    if (instruction.opcode == IR_PHI)
        return ir_operand(function, value, ir_edge_arrival(function, edge));
    if (!ir_has(&instruction, OP_PURE) || !ir_is_integer(instruction.type) ||
        instruction.operand_count > 2 || depth == DEEPEST_EVALUATION)
        return 0;
    Value left = value_on_edge(function, edge, left_of(&instruction), depth + 1);
    if (ir_opcode(function, left) != IR_CONSTANT)
        return 0;
    Value right = instruction.operand_count == 2
                      ? value_on_edge(function, edge, right_of(&instruction), depth + 1)
                      : 0;
    return ir_fold(function, &instruction, left, right);
}

// Tries the branch that the edge leaves, and those that lead to the nearest dominators.
static Verdict follows_from_path(const Threader *threader, Edge edge, const Test *test) {
    const IrFunction *function = threader->function;
    BlockId block = edge.from;
    for (int step = 0; step < MOST_DOMINATORS && block; step++) {
        if (edge.from && ir_terminator(function, edge.from)->opcode == IR_BRANCH) {
            Test known = test_of_edge(function, edge);
            Verdict verdict = follows_from(&known, test);
            if (verdict != UNDECIDED)
                return verdict;
        }
        bool has_one_way_in = ir_block(function, block)->predecessor_count == 1;
        edge = has_one_way_in ? ir_incoming_edge(function, block, 0) : (Edge){0};
        block = threader->dominators.nodes[block].parent;
    }
    return UNDECIDED;
}

static uint32_t branch_on_edge(const Threader *threader, Edge edge, Value condition) {
    IrFunction *function = threader->function;
    Instruction comparison = *ir_at(function, condition);
    if (comparison.opcode != IR_COMPARE ||
        !ir_is_integer(ir_type_of(function, left_of(&comparison))))
        return NO_THREAD;
    Value left = value_on_edge(function, edge, left_of(&comparison), 0);
    Value right = left ? value_on_edge(function, edge, right_of(&comparison), 0) : 0;
    if (!right)
        return NO_THREAD;
    Test test = test_of_comparison(function, comparison.condition, left, right);
    Verdict verdict = follows_from_path(threader, edge, &test);
    if (verdict == UNDECIDED && is_never_null(function, test.left) && test.left == left) {
        Test is_not_null = test_of_truth(function, left);
        verdict = follows_from(&is_not_null, &test);
    }
    if (verdict != UNDECIDED)
        return verdict == NEVER;
    // In a copy, the branch can be on the predecessor's comparison itself.
    return ir_opcode(function, left) == IR_COMPARE && left != left_of(&comparison) ? ANY_SUCCESSOR
                                                                                   : NO_THREAD;
}

static uint32_t successor_on_edge(const Threader *threader, Edge edge) {
    IrFunction *function = threader->function;
    Instruction terminator = *ir_terminator(function, ir_edge_target(function, edge));
    const uint8_t *known =
        threader->onward ? threader->onward[ir_edge_target(function, edge)] : NULL;
    if (known && known[ir_edge_arrival(function, edge)])
        return known[ir_edge_arrival(function, edge)] - 1;
    int64_t constant;
    if (ir_is_constant(function, value_on_edge(function, edge, operand_of(&terminator), 0),
                       &constant))
        return terminator.opcode == IR_BRANCH ? !constant
                                              : switch_successor(terminator.table, constant);
    return terminator.opcode == IR_BRANCH
               ? branch_on_edge(threader, edge, condition_of(&terminator))
               : NO_THREAD;
}

// A second entry to a loop would make it no loop at all.
static bool can_copy(const Threader *threader, BlockId id) {
    const Block *block = ir_block(threader->function, id);
    if (block->predecessor_count < 2 || block->predecessor_count > MOST_EDGES)
        return false;
    for (uint32_t i = 0; i < block->predecessor_count; i++)
        if (dominates(&threader->dominators, id, block->predecessors[i]))
            return false;
    return true;
}

// A block with nothing but phis may stand between their constants and the test.
static bool hides_constant(const IrFunction *function, BlockId id, uint32_t arrival) {
    const Block *block = ir_block(function, id);
    BlockId next = block->successors[0];
    const Instruction *branch = ir_terminator(function, next);
    if (branch->opcode != IR_BRANCH || ir_opcode(function, condition_of(branch)) != IR_COMPARE)
        return false;
    Value tested = left_of(ir_at(function, condition_of(branch)));
    if (ir_opcode(function, tested) != IR_PHI || ir_at(function, tested)->block != next)
        return false;
    Value phi = ir_operand(function, tested, block->arrivals[0]);
    return ir_at(function, phi)->block == id &&
           ir_opcode(function, ir_operand(function, phi, arrival)) == IR_CONSTANT;
}

static void find_threads(Threader *threader, BlockId block) {
    IrFunction *function = threader->function;
    const Instruction *terminator = ir_terminator(function, block);
    bool is_relay =
        terminator->opcode == IR_JUMP && ir_opcode(function, terminator->previous) == IR_PHI;
    if ((!is_relay && terminator->opcode != IR_BRANCH && terminator->opcode != IR_SWITCH) ||
        !can_copy(threader, block) ||
        (is_relay && !can_copy(threader, ir_block(function, block)->successors[0])))
        return;
    unsigned limit = optimizing_for_size(function) ? LARGEST_TEST : LARGEST_COPY;
    if (terminator->opcode == IR_SWITCH && terminator->table->count <= MOST_EDGES)
        limit += terminator->table->count;
    unsigned size = size_of_copy(function, block, limit);
    for (uint32_t i = 0; size <= limit && i < ir_block(function, block)->predecessor_count; i++) {
        Edge edge = ir_incoming_edge(function, block, i);
        uint32_t successor = !is_relay ? successor_on_edge(threader, edge)
                             : hides_constant(function, block, i) ? 0
                                                                  : NO_THREAD;
        if (successor < ANY_SUCCESSOR || (successor == ANY_SUCCESSOR && size <= LARGEST_TEST))
            VECTOR_PUSH(threader->threads, (Thread){edge, successor});
    }
}

// The runs that take a thread no longer count for the branch that it goes round. The figures are
// only estimates by now, so none is brought down to zero.
static void withdraw_counts(const Threader *threader, Arena *scratch) {
    static const float LEAST_LEFT = 0.02F;
    IrFunction *function = threader->function;
    Loops loops = find_loops(function, scratch);
    estimate_frequencies(function, &loops, scratch);
    for (size_t i = 0; i < threader->threads.count; i++) {
        Thread thread = threader->threads.items[i];
        Block *block = ir_block(function, ir_edge_target(function, thread.entry));
        if (thread.successor == ANY_SUCCESSOR || !block->counts)
            continue;
        Edge onward = {ir_edge_target(function, thread.entry), thread.successor};
        float along = block->frequency * share_of_edge(function, onward);
        float taken = MIN(ir_block(function, thread.entry.from)->frequency *
                              share_of_edge(function, thread.entry),
                          (1 - LEAST_LEFT) * along);
        block->counts[onward.index] *= along > 0 ? 1 - taken / along : 1;
        block->frequency -= taken;
    }
}

bool thread_jumps_knowing(IrFunction *function, Arena *scratch, Dominators dominators,
                          uint8_t *const *onward) {
    Threader threader = {function, dominators, .onward = onward};
    for (uint32_t i = 0; i < threader.dominators.count && threader.threads.count < MOST_THREADS;
         i++)
        find_threads(&threader, threader.dominators.order[i]);
    if (!threader.threads.count)
        return false;
    if (function->profile.calls)
        withdraw_counts(&threader, scratch);
    Duplicator duplicator = begin_duplication(function, scratch);
    for (size_t i = 0; i < threader.threads.count; i++) {
        BlockId block = ir_edge_target(function, threader.threads.items[i].entry);
        duplicator.regions[block] = block;
    }
    isolate_regions(&duplicator);
    // Later blocks go first, so that the copy of an earlier one inherits their threads.
    while (threader.threads.count) {
        Thread thread = VECTOR_POP(threader.threads);
        BlockId block = ir_edge_target(function, thread.entry);
        duplicate_region(&duplicator, &block, 1, thread.entry);
        if (thread.successor != ANY_SUCCESSOR)
            ir_keep_only_edge(function, (Edge){duplicator.copies[block], thread.successor});
    }
    finish_duplication(&duplicator);
    VECTOR_FREE(threader.threads);
    return true;
}

bool thread_jumps(IrFunction *function, Arena *scratch) {
    return thread_jumps_knowing(function, scratch, find_dominators(function, scratch), NULL);
}
