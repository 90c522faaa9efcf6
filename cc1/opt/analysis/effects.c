// Most of this follows from the opcode. Calls, asm and floating arithmetic need a closer look.
#include "cc1/opt/analysis/effects.h"

static bool has_asm_effect(const IrAsm *assembly) {
    bool has_register_output = false;
    for (uint32_t i = 0; i < assembly->operand_count; i++) {
        if (assembly->operands[i].kind == ASM_MEMORY_OUTPUT)
            return true;
        has_register_output |= assembly->operands[i].kind == ASM_REGISTER_OUTPUT;
    }
    return assembly->is_volatile || assembly->clobbers_memory || !has_register_output;
}

bool has_effect(const Instruction *instruction) {
    switch (instruction->opcode) {
    case IR_CALL:
        return (instruction->call->effects & (EFFECT_NO_WRITES | EFFECT_NO_RETURN)) !=
               EFFECT_NO_WRITES;
    case IR_ASM: return has_asm_effect(instruction->assembly);
    case IR_ALLOCATE:
    case IR_SAVE_STACK: return false;
    default:
        return ir_has(instruction, OP_WRITES | OP_CHECKS | OP_TERMINATOR) || !is_plain(instruction);
    }
}

// fetestexcept() would see it, and feenableexcept() would make it a signal. Signalling NaNs and
// integers that need rounding are not counted.
static bool may_raise_exception(const IrFunction *function, const Instruction *instruction) {
    IrType source = ir_type_of(function, left_of(instruction));
    if (ir_has(instruction, OP_BASIC))
        return ir_is_floating(ir_is_vector(source) ? instruction->lane : source);
    switch (instruction->opcode) {
    case IR_COMPARE: return ir_is_floating(source);
    case IR_FLOAT_TO_FLOAT: return ir_is_smaller(instruction->type, source);
    case IR_MINIMUM:
    case IR_MAXIMUM:
    case IR_COMPARE_LANES: return ir_is_floating(instruction->lane);
    case IR_CONVERT_LANES:
    case IR_CONVERT_LANES_UNSIGNED: return ir_is_floating(instruction->from_lane);
    case IR_REDUCE: return ir_is_floating(instruction->type);
    case IR_SQUARE_ROOT:
    case IR_FLOATING_SELECT:
    case IR_FLOAT_TO_INTEGER: return true;
    default: return false;
    }
}

bool can_speculate(const IrFunction *function, const Instruction *instruction) {
    int64_t divisor;
    if (is_allowed(function, MAY_IGNORE_TRAPS) && is_plain(instruction) &&
        ir_has(instruction, OP_PURE) && may_raise_exception(function, instruction))
        return true;
    if (ir_has(instruction, OP_OPAQUE))
        return !instruction->may_raise;
    if (!ir_has(instruction, OP_MAY_TRAP))
        return ir_has(instruction, OP_PURE) && !may_raise_exception(function, instruction);
    return ir_has(instruction, OP_PURE) &&
           ir_is_constant(function, right_of(instruction), &divisor) && divisor != 0 &&
           divisor != -1;
}
