// Gives the safe answer to each __builtin_constant_p and __builtin_object_size that the simplifier
// could not settle. The C library asks whether a size is a constant, so the sizes go first, and the
// rest waits until the pass is run again.
//
// Needs: inlining done. Preserves: the blocks and their edges.
#include "cc1/ir/edit.h"
#include "cc1/opt/calls/object_sizes.h"
#include "cc1/opt/passes.h"

bool answer_queries(IrFunction *function, Arena *scratch) {
    (void)scratch;
    VECTOR(Value) waiting = {0};
    bool has_sizes = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            Opcode opcode = ir_opcode(function, value);
            if (opcode == IR_IS_CONSTANT || opcode == IR_MEMBER) {
                VECTOR_PUSH(waiting, value);
            } else if (opcode == IR_OBJECT_SIZE) {
                ir_replace(function, value, answer_object_size(function, value));
                has_sizes = true;
            }
        }
    }
    for (size_t i = 0; i < waiting.count; i++) {
        Value value = waiting.items[i];
        if (ir_opcode(function, value) == IR_MEMBER)
            ir_replace(function, value, ir_operand(function, value, 0));
        else if (!has_sizes)
            ir_replace(function, value, ir_constant(function, IR_I32, 0));
    }
    bool has_changed = has_sizes || waiting.count;
    VECTOR_FREE(waiting);
    return has_changed;
}
