// Rotating `while (n--)` leaves two counters, one of which is just what the other was a turn ago.
// If it starts that way too, it is always one step behind, and needs no register of its own.
//
// Needs: no unreachable blocks.
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/loops/loop_shape.h"
#include "cc1/opt/passes.h"

// What must be added to the first to give the second, if that is a constant.
static bool find_distance(const IrFunction *function, Value first, Value second,
                          int64_t *distance) {
    int64_t offsets[2] = {0};
    Value values[2] = {strip_offset(function, first, &offsets[0]),
                       strip_offset(function, second, &offsets[1])};
    int64_t constants[2] = {0};
    bool are_constant = ir_is_constant(function, values[0], &constants[0]) &&
                        ir_is_constant(function, values[1], &constants[1]);
    *distance = ir_wrap(ir_type_of(function, first),
                        (uint64_t)offsets[1] + constants[1] - offsets[0] - constants[0]);
    return are_constant || ir_same_value(function, values[0], values[1]);
}

static void merge_follower(IrFunction *function, Edge back, Value phi) {
    uint32_t arrival = ir_edge_arrival(function, back);
    Value leader = ir_operand(function, phi, arrival);
    Counter counter;
    int64_t lead;
    if (!find_counter(function, back, leader, &counter) ||
        !find_distance(function, ir_operand(function, phi, !arrival), counter.start, &lead) ||
        lead != counter.step)
        return;
    IrBuilder builder = ir_at_start(function, ir_at(function, phi)->block);
    ir_replace(function, phi, build_immediate(&builder, IR_ADD, leader, -(uint64_t)lead));
}

bool merge_counters(IrFunction *function, Arena *scratch) {
    Loops loops = prepare_loops(function, scratch);
    for (const NaturalLoop *loop = loops.items + 1; loop < loops.items + loops.count; loop++) {
        Edge back = back_edge_of(function, &loops, loop);
        if (back.from)
            FOR_EACH_PHI (phi, function, loop->header)
                merge_follower(function, back, phi);
    }
    return function->has_replacements;
}
