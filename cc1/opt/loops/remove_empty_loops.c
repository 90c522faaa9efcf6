// Removes a loop that computes nothing, if it is sure to end.
//
// Needs: rotated loops, no dead code, and no unreachable blocks.
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/loops/loop_shape.h"
#include "cc1/opt/passes.h"

static bool excludes_equality(Condition condition) {
    return condition == IF_NOT_EQUAL || condition == IF_LESS || condition == IF_GREATER ||
           condition == IF_BELOW || condition == IF_ABOVE;
}

// A counter that cannot wrap must stop. One that steps by 1 reaches every number, so it stops
// unless the test holds for them all, as `i <= limit` may.
static bool is_sure_to_end(const IrFunction *function, BlockId block) {
    Edge back = {block, ir_block(function, block)->successors[0] != block};
    const Instruction *test = ir_at(function, condition_of(ir_terminator(function, block)));
    if (test->opcode != IR_COMPARE)
        return false;
    Condition goes_on = back.index ? opposite_condition(test->condition) : test->condition;
    for (int i = 0; i < 2; i++) {
        Counter counter;
        if (find_tested_counter(function, back, ir_operands(test)[i], &counter, &(int64_t){0}) &&
            ir_at(function, ir_operands(test)[!i])->block != block)
            return ir_at(function, counter.next)->flags & IR_NO_WRAP ||
                   (excludes_equality(goes_on) && (counter.step == 1 || counter.step == -1));
    }
    return false;
}

static bool is_idle_loop(const IrFunction *function, BlockId id) {
    const Block *block = ir_block(function, id);
    if (ir_terminator(function, id)->opcode != IR_BRANCH || block->predecessor_count != 2 ||
        (block->successors[0] == id) == (block->successors[1] == id))
        return false;
    for (Value value = block->first; value != block->last; value = ir_at(function, value)->next)
        if (has_effect(ir_at(function, value)))
            return false;
    return is_sure_to_end(function, id);
}

bool remove_empty_loops(IrFunction *function, Arena *scratch) {
    bool *is_empty = ARENA_ARRAY(scratch, bool, function->blocks.count);
    bool has_any = false, has_changed = false;
    FOR_EACH_BLOCK (block, function)
        has_any |= is_empty[block] = is_idle_loop(function, block);
    if (!has_any)
        return false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *user = ir_at(function, value);
            for (uint32_t i = 0; i < user->operand_count; i++) {
                BlockId home = ir_at(function, ir_operands(user)[i])->block;
                is_empty[home] &= home == block;
            }
        }
    }
    FOR_EACH_BLOCK (block, function) {
        if (is_empty[block])
            ir_keep_only_edge(function,
                              (Edge){block, ir_block(function, block)->successors[0] == block});
        has_changed |= is_empty[block];
    }
    return has_changed;
}
