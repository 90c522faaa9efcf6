// Unswitching. A branch in a loop whose condition never changes there can be decided once, before
// the loop, at the price of a loop for each answer:
//
//     for (i = 0; i < n; i++)             if (adds)
//         if (adds) a[i] += b[i];             for (i = 0; i < n; i++) a[i] += b[i];
//         else      a[i] = b[i];          else
//                                             for (i = 0; i < n; i++) a[i] = b[i];
//
// The branch itself is cheap, since it is always predicted. The gain is that each loop is simpler,
// and may now be made of vectors. So only small innermost loops are copied, and none with a call.
//
// Needs: invariants hoisted, and no unreachable blocks. Removes one condition from each loop.
#include "cc1/opt/analysis/frequency.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/branches/duplicate.h"
#include "cc1/opt/loops/loop_shape.h"
#include "cc1/opt/passes.h"
#include "cc1/opt/remarks.h"

enum { LARGEST_LOOP = 40, LARGEST_LOOP_FOR_GROWTH = 100, MOST_LOOPS = 32 };

static Value branch_condition(const IrFunction *function, BlockId block) {
    const Instruction *branch = ir_terminator(function, block);
    return branch->opcode == IR_BRANCH ? condition_of(branch) : 0;
}

// A memory checker would complain of a branch on a variable that has no value yet, where the
// program would never have come to that branch.
static bool may_be_unset(const IrFunction *function, Value value, int depth) {
    enum { DEEPEST = 3, MOST_OPERANDS = 8 };
    const Instruction *instruction = ir_at(function, value);
    if (depth < DEEPEST && (ir_has(instruction, OP_PURE) || instruction->opcode == IR_PHI))
        for (uint32_t i = 0; i < MIN(instruction->operand_count, MOST_OPERANDS); i++)
            if (may_be_unset(function, ir_operands(instruction)[i], depth + 1))
                return true;
    return instruction->opcode == IR_UNDEFINED;
}

static bool is_worth_copying(const IrFunction *function, const Loops *loops,
                             const NaturalLoop *loop) {
    unsigned size = 0,
             limit = is_allowed(function, MAY_GROW_CODE) ? LARGEST_LOOP_FOR_GROWTH : LARGEST_LOOP;
    for (uint32_t place = loop->first; place < loop->end; place++) {
        size += size_of_copy(function, loops->order[place], limit);
        if (size > limit)
            return false;
        FOR_EACH_INSTRUCTION (value, function, loops->order[place])
            if (ir_opcode(function, value) == IR_CALL)
                return false;
    }
    return !is_cold_block(function, loop->header);
}

// A condition must not come from this loop, nor from another that may be copied at the same time.
static bool is_in_innermost_loop(const Loops *loops, BlockId block) {
    return loops->innermost[block] && !loop_of(loops, block)->has_inner_loops;
}

// The block that ends in the branch to take out, or 0. It is one that every turn comes to.
static BlockId choose_branch(const IrFunction *function, const Loops *loops,
                             const NaturalLoop *loop) {
    BlockId latch = loop->has_inner_loops ? 0 : back_edge_of(function, loops, loop).from;
    for (uint32_t place = loop->first; latch && place < loop->end; place++) {
        BlockId block = loops->order[place];
        Value condition = branch_condition(function, block);
        if (condition && !is_in_innermost_loop(loops, ir_at(function, condition)->block) &&
            dominates(&loops->dominators, block, latch) && !may_be_unset(function, condition, 0))
            return is_worth_copying(function, loops, loop) ? block : 0;
    }
    return 0;
}

// The copy is for when the condition holds, and the original for when it does not.
static void unswitch(Duplicator *duplicator, const Loops *loops, const NaturalLoop *loop,
                     BlockId chosen) {
    IrFunction *function = duplicator->function;
    Instruction branch = *ir_terminator(function, chosen);
    Edge back = back_edge_of(function, loops, loop);
    BlockId guard = ir_split_edge(function, (Edge){preheader_of(loops, loop), 0});
    BlockId second = ir_split_block(function, ir_block(function, guard)->last);
    BlockId first = ir_new_block_after(function, guard);
    ir_copy_phi_operands(function, loop->header,
                         ir_end_with_jump(function, first, loop->header, branch.position),
                         ir_edge_arrival(function, (Edge){second, 0}));
    IrBuilder builder = {function, guard, .position = branch.position};
    BUILD(&builder, IR_BRANCH, IR_VOID, condition_of(&branch));
    ir_terminator(function, guard)->likelihood = branch.likelihood;
    ir_attach_branch(function, guard, first, second);
    ir_set_counts(function, guard, ir_block(function, chosen)->counts);

    duplicate_region(duplicator, &loops->order[loop->first], loop->end - loop->first,
                     (Edge){first, 0});
    // The Duplicator leaves the copy going on to the original, as a turn that is peeled off would.
    redirect_to_copy(function, (Edge){duplicator->copies[back.from], back.index},
                     duplicator->copies[loop->header]);
    ir_keep_only_edge(function, (Edge){duplicator->copies[chosen], 0});
    ir_keep_only_edge(function, (Edge){chosen, 1});
    REMARK(ABOUT_LOOPS, REMARK_OPTIMIZED, function, branch.position,
           "this test is the same on every turn, so it is made once and chooses between two loops");
}

bool unswitch_loops(IrFunction *function, Arena *scratch) {
    Loops loops = prepare_loops(function, scratch);
    if (has_profile(function))
        estimate_frequencies(function, &loops, scratch);
    Duplicator duplicator = begin_duplication(function, scratch);
    BlockId *chosen = ARENA_ARRAY(scratch, BlockId, loops.count);
    unsigned count = 0;
    for (uint32_t i = 1; i < loops.count && count < MOST_LOOPS; i++) {
        const NaturalLoop *loop = &loops.items[i];
        chosen[i] = choose_branch(function, &loops, loop);
        if (chosen[i])
            make_loop_a_region(&duplicator, &loops, loop);
        count += chosen[i] != 0;
    }
    if (!count)
        return false;
    isolate_regions(&duplicator);
    for (uint32_t i = 1; i < loops.count; i++)
        if (chosen[i])
            unswitch(&duplicator, &loops, &loops.items[i], chosen[i]);
    finish_duplication(&duplicator);
    return true;
}
