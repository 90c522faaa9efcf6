// Removes instructions whose values nothing needs. It starts from those that have an effect, so
// values that only feed one another round a loop go too.
//
// Needs: nothing. Preserves: the blocks and their edges.
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/passes.h"

bool remove_dead_code(IrFunction *function, Arena *scratch) {
    bool *is_needed = ARENA_ARRAY(scratch, bool, function->instructions.count);
    Value *pending = ARENA_ARRAY(scratch, Value, function->instructions.count);
    size_t pending_count = 0;
    bool has_changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            if (has_effect(ir_at(function, value))) {
                is_needed[value] = true;
                pending[pending_count++] = value;
            }
        }
    }
    while (pending_count) {
        const Instruction *user = ir_at(function, pending[--pending_count]);
        const Value *operands = ir_operands(user);
        for (uint32_t i = 0; i < user->operand_count; i++) {
            if (!is_needed[operands[i]])
                pending[pending_count++] = operands[i];
            is_needed[operands[i]] = true;
        }
    }
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            if (!is_needed[value]) {
                ir_delete(function, value);
                has_changed = true;
            }
        }
    }
    return has_changed;
}
