// A loop around a vectorised sum would add up the lanes on each of its turns. This keeps a vector
// of running sums instead. The total is still computed in the loop, from that, but only the code
// after the loop needs it now, and sink_instructions takes it there.
//
//     total = phi(start, next)                  parts = phi(zeros, more)
//     next = total + reduce(vector)             more = parts + vector
//                                               next = start + reduce(more)
//
// Needs: no unreachable blocks.
#include "cc1/ir/vector.h"
#include "cc1/opt/loops/loop_shape.h"
#include "cc1/opt/passes.h"

enum { MOST_SUMS = 8 };

// The vector whose lanes the value is the sum of, or 0.
static Value summed_vector(const IrFunction *function, Value value) {
    const Instruction *total = ir_at(function, value);
    return total->opcode == IR_REDUCE && total->combiner == IR_ADD ? operand_of(total) : 0;
}

// Lists the vectors that are added to the phi on the way to `next`. Returns how many there are, or
// 0 if anything else is, or if the sums on the way have other uses.
static unsigned list_vectors(const IrFunction *function, const uint32_t *uses, Value phi,
                             Value next, Value *vectors) {
    unsigned count = 0;
    for (Value value = next; value != phi; count++) {
        const Instruction *sum = ir_at(function, value);
        if (sum->opcode != IR_ADD || count == MOST_SUMS)
            return 0;
        bool is_on_right = summed_vector(function, right_of(sum));
        vectors[count] = summed_vector(function, ir_operands(sum)[is_on_right]);
        value = ir_operands(sum)[!is_on_right];
        if (!vectors[count] || uses[value] != 1 ||
            ir_type_of(function, vectors[count]) != ir_type_of(function, *vectors))
            return 0;
    }
    return count;
}

static void delay_total(IrFunction *function, const uint32_t *uses, Edge back, Value phi) {
    uint32_t arrival = ir_edge_arrival(function, back);
    Value next = ir_operands(ir_at(function, phi))[arrival], vectors[MOST_SUMS];
    IrType lane = ir_type_of(function, phi);
    unsigned count = ir_is_integer(lane) ? list_vectors(function, uses, phi, next, vectors) : 0;
    if (!count)
        return;
    IrType type = ir_type_of(function, *vectors);
    IrBuilder builder = ir_before(function, next);
    Value zeros = ir_zero(function, type), added = *vectors;
    Value parts = ir_new_phi(function, ir_at(function, phi)->block, type);
    for (unsigned i = 1; i < count; i++)
        added = build_lanes(&builder, IR_ADD, lane, added, vectors[i]);
    Value more = build_lanes(&builder, IR_ADD, lane, parts, added);
    ir_operands(ir_at(function, parts))[arrival] = more;
    ir_operands(ir_at(function, parts))[!arrival] = zeros;
    ir_replace(function, next,
               build_binary(&builder, IR_ADD, ir_operand(function, phi, !arrival),
                            build_reduction(&builder, IR_ADD, lane, more)));
}

bool delay_totals(IrFunction *function, Arena *scratch) {
    Loops loops = prepare_loops(function, scratch);
    const uint32_t *uses = ir_count_uses(function, scratch);
    for (const NaturalLoop *loop = loops.items + 1; loop < loops.items + loops.count; loop++) {
        Edge back = back_edge_of(function, &loops, loop);
        if (back.from && !loop->has_inner_loops)
            FOR_EACH_PHI (phi, function, loop->header)
                delay_total(function, uses, back, phi);
    }
    return function->has_replacements;
}
