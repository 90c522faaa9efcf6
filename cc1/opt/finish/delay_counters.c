// A counter's old and new values can share a register only if the old one is last used before the
// new one is made. In `*--p = x` it is not, since selection folds the step into the address and so
// uses the old value there. So each step is moved down to the first instruction that really needs
// it, and the addresses before that are given in terms of the old value. A load that is part of a
// branch comes after the step whatever its place, so its address is given in terms of the new one.
//
// Needs: preheaders. Preserves: the blocks and their edges. No simplifying may follow.
#include "cc1/ir/copy.h"
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/loops/linear.h"
#include "cc1/opt/passes.h"

enum { LONGEST_SEARCH = 64 };

typedef struct Delayer {
    IrFunction *function;
    Loops loops;
    BlockId *latest; // by Value: for a step, the nearest common dominator of its users; else 0
    VECTOR(Value) steps;
} Delayer;

static void find_steps(Delayer *delayer, const NaturalLoop *loop) {
    IrFunction *function = delayer->function;
    Edge back = back_edge_of(function, &delayer->loops, loop);
    Counter counter;
    FOR_EACH_PHI (phi, function, loop->header) {
        if (back.from && find_counter(function, back, phi, &counter) &&
            left_of(ir_at(function, counter.next)) == phi) {
            delayer->latest[counter.next] = back.from;
            VECTOR_PUSH(delayer->steps, counter.next);
        }
    }
}

static void note_use(Delayer *delayer, Value user, uint32_t index) {
    IrFunction *function = delayer->function;
    const Dominators *dominators = &delayer->loops.dominators;
    const Instruction *instruction = ir_at(function, user);
    Value step = ir_operands(instruction)[index];
    BlockId block = ir_block_of_use(function, user, index), *latest = &delayer->latest[step];
    if (!index && (instruction->opcode == IR_LOAD || instruction->opcode == IR_STORE)) {
        Value copy = ir_clone_instruction(function, function, step);
        ir_insert(function, copy, block, user);
        ir_operands(ir_at(function, user))[0] = copy;
        return;
    }
    *latest = common_dominator(dominators, *latest, block, ir_at(function, step)->block);
}

static bool uses(const Instruction *user, Value value) {
    for (uint32_t i = 0; i < user->operand_count; i++)
        if (ir_operands(user)[i] == value)
            return true;
    return false;
}

static void delay(const Delayer *delayer, Value step) {
    IrFunction *function = delayer->function;
    BlockId home = ir_at(function, step)->block, block = delayer->latest[step];
    while (delayer->loops.innermost[block] != delayer->loops.innermost[home] && block != home)
        block = delayer->loops.dominators.nodes[block].parent;
    // The block on the back edge is best left empty.
    if (block != home && ir_block(function, block)->first == ir_block(function, block)->last)
        block = delayer->loops.dominators.nodes[block].parent;
    if (delayer->loops.innermost[block] != delayer->loops.innermost[home])
        return;
    Value before =
        block == home ? ir_at(function, step)->next : ir_at_start(function, block).before;
    for (int i = 0; i < LONGEST_SEARCH && ir_at(function, before)->next &&
                    !uses(ir_at(function, before), step);
         i++)
        before = ir_after(function, before).before;
    ir_move(function, step, block, before);
}

// The load that selection is likely to fold into the block's branch, or 0.
static Value load_in_test(const IrFunction *function, BlockId block) {
    const Instruction *branch = ir_terminator(function, block),
                      *test = ir_at(function, condition_of(branch));
    for (int i = 0; branch->opcode == IR_BRANCH && test->opcode == IR_COMPARE && i < 2; i++) {
        Value tested = ir_operands(test)[i];
        while (is_extension(ir_opcode(function, tested)) || ir_opcode(function, tested) == IR_AND)
            tested = operand_of(ir_at(function, tested));
        if (ir_opcode(function, tested) == IR_LOAD && ir_at(function, tested)->block == block)
            return tested;
    }
    return 0;
}

static bool is_ahead_of(const IrFunction *function, Value first, Value second) {
    for (int i = 0; first && first != second && i < LONGEST_SEARCH; i++)
        first = ir_at(function, first)->next;
    return first == second;
}

static void rebase_test(const Delayer *delayer, Value step) {
    IrFunction *function = delayer->function;
    Instruction sum = *ir_at(function, step);
    const NaturalLoop *loop = loop_of(&delayer->loops, sum.block);
    Value load = target_costs->has_memory_operands ? load_in_test(function, sum.block) : 0;
    CountedLoop counted;
    Linear linear;
    int64_t offset = 0;
    Value base = load ? strip_offset(function, address_of(ir_at(function, load)), &offset) : 0;
    if (!load || !begin_counted_loop(&counted, function, &delayer->loops, loop) ||
        !find_linear(&counted, base, &linear) || linear.counter != left_of(&sum) ||
        !linear.is_fixed || linear.operations > 2)
        return;
    if (is_ahead_of(function, load, step))
        ir_move(function, step, sum.block, load);
    else if (!is_ahead_of(function, step, load))
        return;
    ir_at(function, step)->flags |= IR_STEP;
    counted.before = ir_before(function, load);
    uint64_t advance = (uint64_t)linear.multiple * ir_at(function, right_of(&sum))->integer;
    Value address = build_immediate(&counted.before, IR_ADD, build_value_at(&counted, base, step),
                                    offset - advance);
    ir_operands(ir_at(function, load))[0] = address;
}

bool delay_counters(IrFunction *function, Arena *scratch) {
    size_t count = function->instructions.count;
    Delayer delayer = {function, find_loops(function, scratch),
                       .latest = ARENA_ARRAY(scratch, BlockId, count)};
    for (uint32_t i = 1; i < delayer.loops.count; i++)
        find_steps(&delayer, &delayer.loops.items[i]);
    if (!delayer.steps.count)
        return false;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (value, function, block)
            for (uint32_t i = 0; i < ir_at(function, value)->operand_count; i++)
                if (delayer.latest[ir_operands(ir_at(function, value))[i]])
                    note_use(&delayer, value, i);
    for (size_t i = 0; i < delayer.steps.count; i++)
        delay(&delayer, delayer.steps.items[i]);
    for (size_t i = 0; i < delayer.steps.count; i++)
        rebase_test(&delayer, delayer.steps.items[i]);
    VECTOR_FREE(delayer.steps);
    return true;
}
