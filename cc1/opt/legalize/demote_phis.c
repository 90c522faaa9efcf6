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

// Whether the value is a rounding, and only the end of its block and the edge lie ahead of it.
static bool can_store_early(const IrFunction *function, Value value, BlockId edge) {
    const Block *block = ir_block(function, edge);
    BlockId home = ir_at(function, value)->block;
    return function->loops && ir_opcode(function, value) == IR_FLOAT_TO_FLOAT &&
           (home == edge || (block->predecessor_count == 1 && block->predecessors[0] == home));
}

// A store rounds, so the result can go straight to the slot. Any other user takes it from there.
static void store_early(IrFunction *function, Value rounding, Value place) {
    IrBuilder builder = ir_before(function, rounding);
    IrType type = ir_type_of(function, rounding);
    Value again = BUILD(&builder, IR_FLOAT_TO_FLOAT, type, ir_operand(function, rounding, 0));
    build_store(&builder, place, again, 0);
    ir_replace(function, rounding, build_load(&builder, type, place, 0));
}

// Only one operand is stored early, so every other edge's store comes after it.
static void demote(IrFunction *function, Value phi) {
    IrType type = ir_type_of(function, phi);
    Value place = ir_slot_address(function, ir_new_slot(function, ir_size(type), ir_size(type)));
    bool has_early_store = false;
    for (uint32_t i = ir_at(function, phi)->operand_count; i--;) {
        Value operand = ir_operand(function, phi, i);
        IrBuilder edge = ir_before_use(function, phi, i);
        if (!has_early_store && can_store_early(function, operand, edge.block)) {
            store_early(function, operand, place);
            has_early_store = true;
        } else if (ir_opcode(function, operand) != IR_UNDEFINED) {
            build_store(&edge, place, operand, 0);
        }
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
