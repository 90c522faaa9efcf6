// The return may lie a few jumps away, and be reached through phis.
#include "cc1/opt/calls/tail_position.h"

#include "cc1/opt/analysis/alias.h"

// Whether it gives the program an address in the frame that is not a slot's. A va_list, which may
// itself be anywhere, points to the saved registers and to the arguments on the stack.
static bool exposes_frame(Opcode opcode) {
    return opcode == IR_ALLOCATE || opcode == IR_FRAME_ADDRESS || opcode == IR_VA_START;
}

bool can_give_up_frame(const IrFunction *function, Arena *scratch) {
    if (function->calls_setjmp)
        return false;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (value, function, block)
            if (exposes_frame(ir_opcode(function, value)))
                return false;
    return function->slots.count == 1 ||
           !memchr(find_escapes(function, scratch), true, function->slots.count);
}

int returned_values(const IrFunction *function, BlockId block, Value values[2]) {
    enum { MOST_JUMPS = 4 };
    Edge path[MOST_JUMPS];
    int length = 0;
    while (ir_terminator(function, block)->opcode == IR_JUMP && length < MOST_JUMPS) {
        path[length++] = (Edge){block, 0};
        block = ir_block(function, block)->successors[0];
        Value previous = ir_terminator(function, block)->previous;
        if (previous && ir_opcode(function, previous) != IR_PHI)
            return -1;
    }
    const Instruction *exit = ir_terminator(function, block);
    if (exit->opcode != IR_RETURN)
        return -1;
    for (uint32_t i = 0; i < exit->operand_count; i++) {
        values[i] = ir_operands(exit)[i];
        for (int step = length; step--;)
            if (ir_at(function, values[i])->block == ir_edge_target(function, path[step]))
                values[i] = ir_operand(function, values[i], ir_edge_arrival(function, path[step]));
    }
    return (int)exit->operand_count;
}

bool is_returned(const IrFunction *function, Value value) {
    Value values[2];
    int count = returned_values(function, ir_at(function, value)->block, values);
    return count == 0 || (count == 1 && values[0] == value);
}
