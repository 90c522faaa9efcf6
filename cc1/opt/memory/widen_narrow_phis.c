// Keeps a char or short variable as an int, extended in the way that its users extend it. Then it
// is extended where it is assigned, which is often free, and not wherever it is used.
//
// Needs: nothing. Preserves: the blocks and their edges. Leaves: no phi of type I8 or I16.
#include "cc1/opt/passes.h"

static bool is_narrow_phi(const Instruction *instruction) {
    return instruction->opcode == IR_PHI && ir_is_narrow(instruction->type);
}

typedef struct Widening {
    Value wide;
    bool is_signed;
} Widening;

typedef VECTOR(Value) Values;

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

static Values find_narrow_phis(const IrFunction *function) {
    Values phis = {0};
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_PHI (phi, function, block)
            if (is_narrow_phi(ir_at(function, phi)))
                VECTOR_PUSH(phis, phi);
    return phis;
}

// Lists the extensions of narrow phis. A phi is widened with its sign if any of them wants that.
static Values find_extensions(const IrFunction *function, Widening *widenings) {
    Values extensions = {0};
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *user = ir_at(function, value);
            if (is_extension(user->opcode) && !ir_is_narrow(user->type) &&
                is_narrow_phi(ir_at(function, operand_of(user)))) {
                widenings[operand_of(user)].is_signed |= user->opcode == IR_SIGN_EXTEND;
                VECTOR_PUSH(extensions, value);
            }
        }
    }
    return extensions;
}

static void replace_extension(IrFunction *function, const Widening *widenings, Value value) {
    Instruction extension = *ir_at(function, value);
    Widening widening = widenings[operand_of(&extension)];
    IrBuilder builder = ir_before(function, value);
    if (widening.is_signed == (extension.opcode == IR_SIGN_EXTEND))
        ir_replace(function, value,
                   build_resize(&builder, widening.wide, extension.type, widening.is_signed));
}

static void replace_phi(IrFunction *function, Value phi, Value wide) {
    IrBuilder builder = ir_at_start(function, ir_at(function, phi)->block);
    ir_replace(function, phi, build_resize(&builder, wide, ir_type_of(function, phi), false));
}

bool widen_narrow_phis(IrFunction *function, Arena *scratch) {
    Values phis = find_narrow_phis(function);
    if (!phis.count)
        return false;
    Widening *widenings = ARENA_ARRAY(scratch, Widening, function->instructions.count);
    Values extensions = find_extensions(function, widenings);
    for (size_t i = 0; i < phis.count; i++)
        widenings[phis.items[i]].wide =
            ir_new_phi(function, ir_at(function, phis.items[i])->block, IR_I32);
    for (size_t i = 0; i < phis.count; i++)
        fill_operands(function, widenings, phis.items[i]);
    for (size_t i = 0; i < extensions.count; i++)
        replace_extension(function, widenings, extensions.items[i]);
    for (size_t i = 0; i < phis.count; i++)
        replace_phi(function, phis.items[i], widenings[phis.items[i]].wide);
    VECTOR_FREE(phis);
    VECTOR_FREE(extensions);
    return true;
}
