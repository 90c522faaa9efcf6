#include "cc1/opt/calls/staying_calls.h"

#include "cc1/opt/analysis/addresses.h"

IrFunction *known_callee(const IrFunction *function, const Instruction *call) {
    const IrSymbol *symbol = direct_callee(function, call);
    return symbol && symbol->function && symbol->function->summary && symbol->function != function
               ? symbol->function
               : NULL;
}

bool learn_effects(IrFunction *function, Value value, const Summary *summary) {
    IrCall *call = ir_at(function, value)->call;
    if (call->lands) // it comes back whatever the callee does
        return false;
    IrEffects learnt = summary->effects & ~call->effects & ~(call->blocks ? EFFECT_NO_READS : 0);
    call->effects |= learnt;
    return learnt & EFFECT_NO_RETURN;
}

// The constant that a call is known to give, or 0.
static Value constant_result_of(IrFunction *function, Value value) {
    const Instruction *call = ir_at(function, value);
    const IrFunction *callee = call->opcode == IR_CALL ? known_callee(function, call) : NULL;
    if (!callee || !callee->summary->has_constant_result || call->call->lands ||
        call->type != callee->summary->results[0])
        return 0;
    return ir_constant(function, call->type, callee->summary->constant_result);
}

// Programs count on this to remove code that would not link. A result that may only be on its way
// to a return is left alone, so that the call can still become a jump.
bool use_constant_results(IrFunction *function) {
    bool has_changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (user, function, block) {
            Opcode opcode = ir_opcode(function, user);
            if (opcode == IR_RETURN || opcode == IR_PHI || opcode == IR_RESULT)
                continue;
            for (uint32_t i = 0; i < ir_at(function, user)->operand_count; i++) {
                Value constant = constant_result_of(function, ir_operand(function, user, i));
                if (constant)
                    ir_operands(ir_at(function, user))[i] = constant;
                has_changed |= constant != 0;
            }
        }
    }
    return has_changed;
}

void end_after_call(IrFunction *function, Value call) {
    IrBuilder builder = ir_after(function, call);
    ir_split_block(function, builder.before);
    builder.before = 0;
    build_operation(&builder, IR_UNREACHABLE, IR_VOID, NULL, 0);
}
