// Some values are cheaper to compute again than to keep in a register, and value numbering and
// hoisting have left them far from their users. A comparison belongs beside the branch or choice
// that it decides, where it is only the processor's flags; and an offset from a slot or a symbol is
// one instruction anywhere. The originals are left for remove_dead_code.
//
// Needs: nothing. Preserves: the blocks and their edges. No simplifying may follow.
#include "cc1/ir/copy.h"
#include "cc1/opt/passes.h"

static bool is_fixed_address(const IrFunction *function, const Instruction *sum) {
    if (sum->opcode != IR_ADD || ir_opcode(function, right_of(sum)) != IR_CONSTANT)
        return false;
    const Instruction *base = ir_at(function, left_of(sum));
    return base->opcode == IR_SLOT ||
           (base->opcode == IR_SYMBOL && !base->symbol->is_thread_local &&
            ir_symbol_is_near(base->symbol));
}

static bool wants_own_copy(const IrFunction *function, const Instruction *user, uint32_t index) {
    const Instruction *operand = ir_at(function, ir_operands(user)[index]);
    if (operand->opcode == IR_COMPARE)
        return (user->opcode == IR_BRANCH || user->opcode == IR_SELECT ||
                user->opcode == IR_CHECK) &&
               !index && operand->block != user->block;
    // Selection folds the offset into the address of a load or a store by itself.
    bool is_address = !index && (user->opcode == IR_LOAD || user->opcode == IR_STORE);
    return !is_address && is_fixed_address(function, operand);
}

static void copy_operand(IrFunction *function, Value user, uint32_t index) {
    Value copy = ir_clone_instruction(function, function, ir_operand(function, user, index));
    IrBuilder place = ir_before_use(function, user, index);
    ir_at(function, copy)->position = place.position;
    ir_insert(function, copy, place.block, place.before);
    ir_operands(ir_at(function, user))[index] = copy;
}

bool copy_to_users(IrFunction *function, Arena *scratch) {
    (void)scratch;
    size_t count = function->instructions.count;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (value, function, block)
            for (uint32_t i = 0; i < ir_at(function, value)->operand_count; i++)
                if (wants_own_copy(function, ir_at(function, value), i))
                    copy_operand(function, value, i);
    return function->instructions.count != count;
}
