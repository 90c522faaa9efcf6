// Marks each call whose result is returned at once, for the back end to make it a jump.
//
// Needs: nothing. Leaves: a return straight after each such call.
#include "cc1/opt/calls/tail_position.h"
#include "cc1/opt/passes.h"

bool mark_tail_calls(IrFunction *function, Arena *scratch) {
    bool has_changed = false;
    FOR_EACH_BLOCK (block, function) {
        Value call = ir_terminator(function, block)->previous, values[2];
        if (ir_opcode(function, call) != IR_CALL || ir_at(function, call)->call->blocks ||
            ir_at(function, call)->call->effects & EFFECT_RETURNS_TWICE ||
            !is_returned(function, call))
            continue;
        if (!has_changed && !can_give_up_frame(function, scratch))
            return false;
        int count = returned_values(function, block, values);
        ir_remove_terminator(function, block);
        IrBuilder builder = {function, block, .position = ir_at(function, call)->position};
        build_operation(&builder, IR_RETURN, IR_VOID, values, count);
        ir_at(function, call)->call->is_tail = has_changed = true;
    }
    return has_changed;
}
