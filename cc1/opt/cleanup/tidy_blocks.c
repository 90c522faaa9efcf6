// Simplifies the control-flow graph: drops blocks that cannot be reached, goes round empty ones,
// removes branches that decide nothing, and joins blocks that always run together.
//
// Needs: nothing. Leaves: no phi in a block with one predecessor, and no unreachable block but one
// with a label, which is emptied.
#include "cc1/ir/dominators.h"
#include "cc1/ir/notes.h"
#include "cc1/opt/passes.h"

static bool remove_blocks_not_in(IrFunction *function, const Postorder *order) {
    bool has_changed = false;
    FOR_EACH_BLOCK (id, function) {
        Block *block = ir_block(function, id);
        if (order->discovery[id])
            continue;
        ir_remove_edges(function, id);
        if (block->label) {
            IrBuilder builder = {.function = function, .block = id};
            block->first = block->last = 0;
            build_operation(&builder, IR_TRAP, IR_VOID, NULL, 0);
        } else {
            ir_unplace_block(function, id);
            has_changed = true;
        }
    }
    return has_changed;
}

bool remove_unreachable_blocks(IrFunction *function, Arena *scratch) {
    Postorder order = find_postorder(function, scratch);
    return remove_blocks_not_in(function, &order);
}

typedef struct Tidier {
    IrFunction *function;
    Arena *scratch;
    uint32_t *first_edge; // by BlockId: 1 + the index of an edge to it, from the switch in hand
} Tidier;

// ---- Terminators

static bool are_edges_alike(const IrFunction *function, BlockId id, uint32_t first,
                            uint32_t second) {
    const Block *block = ir_block(function, id);
    return block->successors[first] == block->successors[second] &&
           ir_same_phi_operands(function, block->successors[first], block->arrivals[first],
                                block->arrivals[second]);
}

static bool is_never_entered(const IrFunction *function, BlockId block) {
    return ir_opcode(function, ir_block(function, block)->first) == IR_UNREACHABLE;
}

static bool tidy_branch(IrFunction *function, BlockId id) {
    const BlockId *successors = ir_block(function, id)->successors;
    int64_t constant;
    uint32_t taken;
    if (ir_is_constant(function, ir_operand(function, ir_block(function, id)->last, 0), &constant))
        taken = !constant;
    else if (is_never_entered(function, successors[0]))
        taken = 1;
    else if (is_never_entered(function, successors[1]))
        taken = 0;
    else if (are_edges_alike(function, id, 0, 1))
        ir_note_twin_edges(function, id, 1, taken = 0);
    else
        return false;
    ir_keep_only_edge(function, (Edge){id, taken});
    return true;
}

// Leaves out the cases that go where the default does, and joins neighbours that go the same way.
static void renumber_cases(IrSwitch *table, const uint32_t *new_index) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        IrCase entry = table->cases[i];
        entry.successor = new_index[entry.successor];
        if (count && table->cases[count - 1].successor == entry.successor &&
            table->cases[count - 1].high + 1 == entry.low)
            table->cases[count - 1].high = entry.high;
        else if (entry.successor)
            table->cases[count++] = entry;
    }
    table->count = count;
}

static bool merge_switch_edges(Tidier *tidier, BlockId id) {
    IrFunction *function = tidier->function;
    const Block *block = ir_block(function, id);
    uint32_t count = block->successor_count;
    uint32_t *new_index = ARENA_ARRAY(tidier->scratch, uint32_t, count);
    uint32_t *old_index = ARENA_ARRAY(tidier->scratch, uint32_t, count);
    uint32_t *twin = ARENA_ARRAY(tidier->scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        tidier->first_edge[block->successors[i]] = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *first = &tidier->first_edge[block->successors[i]];
        twin[i] = *first && are_edges_alike(function, id, *first - 1, i) ? *first - 1 : i;
        *first = *first ? *first : i + 1;
        new_index[i] = old_index[i] = i;
    }
    for (uint32_t i = count; i--;) {
        if (twin[i] == i)
            continue;
        old_index[i] = old_index[block->successor_count - 1];
        new_index[old_index[i]] = i;
        ir_note_twin_edges(function, id, i, twin[i]);
        if (block->counts)
            block->counts[twin[i]] += block->counts[i];
        ir_remove_edge(function, (Edge){id, i});
    }
    for (uint32_t i = 0; i < count; i++)
        new_index[i] = new_index[twin[i]];
    renumber_cases(ir_terminator(function, id)->table, new_index);
    return block->successor_count < count;
}

// A switch with one case is a branch, whose first successor is the default.
static bool tidy_switch(Tidier *tidier, BlockId id) {
    IrFunction *function = tidier->function;
    bool has_changed = merge_switch_edges(tidier, id);
    const IrSwitch *table = ir_terminator(function, id)->table;
    if (!table->count) {
        ir_keep_only_edge(function, (Edge){id, 0});
        return true;
    }
    if (table->count > 1 || ir_block(function, id)->successor_count != 2)
        return has_changed;
    IrBuilder builder = ir_before_terminator(function, id);
    uint64_t low = table->cases->low, span = table->cases->high - low;
    Value subject = ir_operand(function, builder.before, 0);
    Value misses =
        span ? build_compare_immediate(&builder, IF_ABOVE,
                                       build_immediate(&builder, IR_ADD, subject, -low), span)
             : build_compare_immediate(&builder, IF_NOT_EQUAL, subject, low);
    Instruction *branch = ir_terminator(function, id);
    branch->opcode = IR_BRANCH;
    ir_operands(branch)[0] = misses;
    branch->table = NULL;
    return true;
}

// ---- Empty blocks

// One that several edges share is kept if it feeds phis, since it will hold the copies for all.
// At -Og so is any other, where a debugger may stop at the assignment that those copies make.
static bool bypass_if_empty(IrFunction *function, BlockId id) {
    const Block *block = ir_block(function, id);
    BlockId target = block->successors[0];
    if (block->first != block->last || block->label || target == id || !block->predecessor_count ||
        ((block->predecessor_count > 1 || is_for_debugging(function)) &&
         ir_has_phis(function, target)))
        return false;
    ir_note_bypass(function, id);
    while (block->predecessor_count) {
        uint32_t arrival = ir_redirect_edge(function, ir_incoming_edge(function, id, 0), target);
        ir_copy_phi_operands(function, target, arrival, block->arrivals[0]);
    }
    ir_remove_edges(function, id);
    ir_unplace_block(function, id);
    return true;
}

// ---- The pass

// Successors come first, so that no edge has to be moved along a whole chain of empty blocks.
static bool tidy_terminators(Tidier *tidier, const Postorder *order, bool *has_lost_edges) {
    bool has_changed = false;
    for (uint32_t i = 0; i < order->count; i++) {
        BlockId block = order->blocks[i];
        Opcode opcode = ir_terminator(tidier->function, block)->opcode;
        if (opcode == IR_BRANCH)
            *has_lost_edges |= tidy_branch(tidier->function, block);
        else if (opcode == IR_SWITCH)
            *has_lost_edges |= tidy_switch(tidier, block);
        if (ir_terminator(tidier->function, block)->opcode == IR_JUMP)
            has_changed |= bypass_if_empty(tidier->function, block);
    }
    return has_changed || *has_lost_edges;
}

static bool absorb_successors(IrFunction *function, BlockId id) {
    bool has_changed = false;
    const Block *block = ir_block(function, id);
    if (block->predecessor_count == 1)
        FOR_EACH_PHI (phi, function, id)
            ir_replace(function, phi, ir_operand(function, phi, 0));
    while (ir_terminator(function, id)->opcode == IR_JUMP &&
           ir_block(function, block->successors[0])->predecessor_count == 1) {
        ir_merge_successor(function, id);
        has_changed = true;
    }
    return has_changed;
}

bool tidy_blocks(IrFunction *function, Arena *scratch) {
    if (function->first_block == function->last_block)
        return false;
    Tidier tidier = {function, scratch, ARENA_ARRAY(scratch, uint32_t, function->blocks.count)};
    Postorder order = find_postorder(function, scratch);
    bool has_changed = remove_blocks_not_in(function, &order), has_lost_edges = false;
    has_changed |= tidy_terminators(&tidier, &order, &has_lost_edges);
    if (has_lost_edges)
        remove_unreachable_blocks(function, scratch);
    for (uint32_t i = order.count; i--;)
        if (ir_block(function, order.blocks[i])->is_placed)
            has_changed |= absorb_successors(function, order.blocks[i]);
    return has_changed;
}
