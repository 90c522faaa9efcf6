// A phi becomes copies between registers, so it cannot have a type that no register holds: a double
// on a processor whose floating unit is only a stack, say. Such a phi gets a slot instead. Each
// predecessor stores its operand there, and a load takes the phi's place:
//
//     b1:  jump -> b3                       b1:  store $1, %1     jump -> b3
//     b2:  jump -> b3                       b2:  store $1, %2     jump -> b3
//     b3:  %3 = f64 phi b1 %1, b2 %2        b3:  %3 = f64 load $1
//
// The load makes a copy, so two phis that swap their values do not overwrite each other.
//
// Needs: predecessors, if there are phis. Preserves: the blocks.
#include "cc1/ir/edit.h"
#include "cc1/opt/costs.h"
#include "cc1/opt/passes.h"

static void demote(IrFunction *function, Value phi) {
    IrType type = ir_type_of(function, phi);
    Value place = ir_slot_address(function, ir_new_slot(function, ir_size(type), ir_size(type)));
    for (uint32_t i = 0; i < ir_at(function, phi)->operand_count; i++) {
        Value operand = ir_operand(function, phi, i);
        IrBuilder edge = ir_before_use(function, phi, i);
        if (operand != phi && ir_opcode(function, operand) != IR_UNDEFINED)
            build_store(&edge, place, operand, 0);
    }
    IrBuilder start = ir_at_start(function, ir_at(function, phi)->block);
    ir_replace(function, phi, build_load(&start, type, place, 0));
}

bool demote_phis(IrFunction *function, Arena *scratch) {
    (void)scratch;
    bool has_changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_PHI (phi, function, block) {
            if (!target_costs->has_register_for(function->settings, ir_type_of(function, phi))) {
                demote(function, phi);
                has_changed = true;
            }
        }
    }
    ir_settle(function);
    return has_changed;
}
