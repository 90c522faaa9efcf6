// A switch costs a test of its range, a load and an indirect jump, or else a chain of comparisons.
// If a profile shows that one case takes most of the runs, a single comparison before the switch
// spares it all that:
//
//     switch (kind) { ... }           if (kind == LETTER) goto letter;
//                                     switch (kind) { ... }
//
// The switch keeps the case, which it will now never take.
//
// Needs: counts on the switch.
#include "cc1/opt/analysis/frequency.h"
#include "cc1/opt/passes.h"
#include "cc1/opt/remarks.h"

enum { MOST_PEELED = 3 };
static const float LEAST_SHARE = 0.5F; // of the runs that still come to the switch

// The values that take the busiest edge, if they are a single range; or NULL.
static const IrCase *busiest_case(const IrFunction *function, BlockId id) {
    const Block *block = ir_block(function, id);
    const IrSwitch *table = ir_terminator(function, id)->table;
    uint32_t busiest = 0;
    for (uint32_t i = 1; i < block->successor_count; i++)
        busiest = block->counts[i] > block->counts[busiest] ? i : busiest;
    const IrCase *found = NULL;
    for (const IrCase *at = table->cases; at < table->cases + table->count; at++) {
        if (at->successor == busiest && found)
            return NULL;
        found = at->successor == busiest ? at : found;
    }
    return busiest && share_of_edge(function, (Edge){id, busiest}) >= LEAST_SHARE ? found : NULL;
}

// Returns the switch's new block.
static BlockId peel(IrFunction *function, BlockId id, IrCase entry) {
    Instruction terminator = *ir_terminator(function, id);
    float share = share_of_edge(function, (Edge){id, entry.successor}), total = 0;
    for (uint32_t i = 0; i < ir_block(function, id)->successor_count; i++)
        total += ir_block(function, id)->counts[i];
    REMARK(ABOUT_OTHER, REMARK_OPTIMIZED, function, terminator.position,
           "case %ld takes %.0f%% of the runs of this switch, so it is tested for first", entry.low,
           100 * (double)share);

    Edge old = {ir_split_block(function, ir_block(function, id)->last), entry.successor};
    IrBuilder builder = {function, id, .position = terminator.position};
    uint64_t low = entry.low, span = entry.high - low;
    Value subject = operand_of(&terminator);
    BUILD(&builder, IR_BRANCH, IR_VOID,
          span ? build_compare_immediate(&builder, IF_BELOW_EQUAL,
                                         build_immediate(&builder, IR_ADD, subject, -low), span)
               : build_compare_immediate(&builder, IF_EQUAL, subject, low));
    BlockId target = ir_edge_target(function, old);
    ir_attach_branch(function, id, target, old.from);
    ir_copy_phi_operands(function, target, ir_edge_arrival(function, (Edge){id, 0}),
                         ir_edge_arrival(function, old));
    float *count = &ir_block(function, old.from)->counts[old.index];
    ir_set_counts(function, id, (float[]){*count, total - *count});
    *count = 0;
    return old.from;
}

bool peel_cases(IrFunction *function, Arena *scratch) {
    Loops loops = find_loops(function, scratch);
    estimate_frequencies(function, &loops, scratch);
    bool has_changed = false;
    for (uint32_t place = 0; place < loops.dominators.count; place++) {
        BlockId id = loops.order[place];
        if (ir_terminator(function, id)->opcode != IR_SWITCH || !is_hot_block(function, id))
            continue;
        for (int i = 0; i < MOST_PEELED && is_measured(function, id); i++) {
            const IrCase *entry = busiest_case(function, id);
            if (!entry)
                break;
            id = peel(function, id, *entry);
            has_changed = true;
        }
    }
    return has_changed;
}
