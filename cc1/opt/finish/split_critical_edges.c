// An edge is critical if its source has other successors and its target other predecessors: code
// that belongs on it, such as the copies for a phi, has nowhere to go. Each gets a block of its
// own, which the back end goes round if it stays empty.
//
// Needs: no unreachable blocks. Leaves: a preheader for every loop.
#include "cc1/opt/loops/loop_shape.h"
#include "cc1/opt/passes.h"

bool split_critical_edges(IrFunction *function, Arena *scratch) {
    size_t block_count = function->blocks.count;
    prepare_loops(function, scratch);
    FOR_EACH_BLOCK (block, function) {
        if (ir_terminator(function, block)->opcode == IR_JUMP)
            continue;
        for (uint32_t i = 0; i < ir_block(function, block)->successor_count; i++) {
            Edge edge = {block, i};
            if (ir_block(function, ir_edge_target(function, edge))->predecessor_count > 1)
                ir_split_edge(function, edge);
        }
    }
    return function->blocks.count != block_count;
}
