// Keeps a char or short variable as an int, extended in the way that its users extend it. Then it
// is extended where it is assigned, which is often free, and not wherever it is used.
//
// Needs: nothing. Preserves: the blocks and their edges. Leaves: no phi of type I8 or I16.
#include "cc1/opt/passes.h"
#include "cc1/opt/properties.h"

static bool is_narrow_phi(const Instruction *instruction) {
    return instruction->opcode == IR_PHI && instruction->type < IR_I32;
}

typedef struct Widening {
    Value wide;
    bool is_signed;
} Widening;

static void fill_operands(IrFunction *function, const Widening *widenings, Value phi) {
    Widening widening = widenings[phi];
    for (uint32_t i = 0; i < ir_at(function, phi)->operand_count; i++) {
        Value operand = ir_operands(ir_at(function, phi))[i], wide;
        if (widenings[operand].wide && widenings[operand].is_signed == widening.is_signed) {
            wide = widenings[operand].wide;
        } else if (ir_opcode(function, operand) == IR_UNDEFINED) {
            wide = ir_constant(function, IR_I32, 0);
        } else {
            IrBuilder builder = ir_at(function, operand)->block ? ir_after(function, operand)
                                                                : ir_before(function, phi);
            wide = build_resize(&builder, operand, IR_I32, widening.is_signed);
        }
        ir_operands(ir_at(function, widening.wide))[i] = wide;
    }
}

// Lists the narrow phis, and then their extensions.
static size_t find_candidates(IrFunction *function, Arena *scratch, Value **list,
                              size_t *phi_count) {
    size_t count = 0;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_PHI (phi, function, block) {
            if (!is_narrow_phi(ir_at(function, phi)))
                continue;
            if (!count)
                *list = ARENA_ARRAY(scratch, Value, function->instructions.count);
            (*list)[count++] = phi;
        }
    }
    *phi_count = count;
    for (BlockId block = function->first_block; count && block;
         block = ir_block(function, block)->next) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *user = ir_at(function, value);
            if (is_extension(user->opcode) && user->type >= IR_I32 &&
                is_narrow_phi(ir_at(function, user->few[0])))
                (*list)[count++] = value;
        }
    }
    return count;
}

bool widen_narrow_phis(IrFunction *function, Arena *scratch) {
    Value *list = NULL;
    size_t phi_count, count = find_candidates(function, scratch, &list, &phi_count);
    if (!count)
        return false;
    Widening *widenings = ARENA_ARRAY(scratch, Widening, function->instructions.count);
    for (size_t i = phi_count; i < count; i++)
        widenings[ir_at(function, list[i])->few[0]].is_signed |=
            ir_opcode(function, list[i]) == IR_SIGN_EXTEND;
    for (size_t i = 0; i < phi_count; i++)
        widenings[list[i]].wide = ir_new_phi(function, ir_at(function, list[i])->block, IR_I32);
    for (size_t i = 0; i < phi_count; i++)
        fill_operands(function, widenings, list[i]);
    for (size_t i = phi_count; i < count; i++) {
        Instruction extension = *ir_at(function, list[i]);
        Widening widening = widenings[extension.few[0]];
        IrBuilder builder = ir_before(function, list[i]);
        if (widening.is_signed == (extension.opcode == IR_SIGN_EXTEND))
            ir_replace(function, list[i],
                       build_resize(&builder, widening.wide, extension.type, widening.is_signed));
    }
    for (size_t i = 0; i < phi_count; i++) {
        IrBuilder builder = ir_at_start(function, ir_at(function, list[i])->block);
        ir_replace(
            function, list[i],
            build_resize(&builder, widenings[list[i]].wide, ir_type_of(function, list[i]), false));
    }
    return true;
}
