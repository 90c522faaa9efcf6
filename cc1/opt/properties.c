// None of these looks further than the instruction, its operands or its block.
#include "cc1/opt/properties.h"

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
    default: return ir_has(instruction, OP_WRITES | OP_TERMINATOR) || !is_plain(instruction);
    }
}

// fetestexcept() would see it, and feenableexcept() would make it a signal. Signalling NaNs and
// integers that need rounding are not counted.
static bool may_raise_exception(const IrFunction *function, const Instruction *instruction) {
    IrType source = ir_type_of(function, instruction->few[0]);
    switch (instruction->opcode) {
    case IR_ADD ... IR_DIVIDE:
        return ir_is_floating(source == IR_V128 ? instruction->detail : source);
    case IR_COMPARE: return ir_is_floating(source);
    case IR_FLOAT_TO_FLOAT: return instruction->type < source;
    case IR_SQUARE_ROOT:
    case IR_FLOATING_SELECT:
    case IR_FLOAT_TO_INTEGER: return true;
    default: return false;
    }
}

bool can_speculate(const IrFunction *function, const Instruction *instruction) {
    int64_t divisor;
    if (!ir_has(instruction, OP_MAY_TRAP))
        return ir_has(instruction, OP_PURE) && !may_raise_exception(function, instruction);
    return ir_has(instruction, OP_PURE) &&
           ir_is_constant(function, instruction->few[1], &divisor) && divisor != 0 && divisor != -1;
}

unsigned instruction_size(const IrFunction *function, const Instruction *instruction) {
    switch (instruction->opcode) {
    case IR_ADD: // an offset is usually part of an address
        return instruction->type != IR_I64 ||
               ir_opcode(function, instruction->few[1]) != IR_CONSTANT;
    case IR_PARAMETER:
    case IR_PHI:
    case IR_RESULT:
    case IR_TRUNCATE:
    case IR_ZERO_EXTEND:
    case IR_IS_CONSTANT:
    case IR_OBJECT_SIZE:
    case IR_JUMP:
    case IR_RETURN:
    case IR_UNREACHABLE: return 0;
    case IR_CALL: return instruction->operand_count + 1;
    case IR_SWITCH: return 2 + instruction->table->count;
    case IR_COPY_MEMORY:
    case IR_ZERO_MEMORY:
    case IR_ASM: return 3;
    default: return 1;
    }
}

// An asm may define a label, which must not appear twice.
unsigned size_of_copy(const IrFunction *function, BlockId block, unsigned limit) {
    enum { MOST_FREE_INSTRUCTIONS = 32 };
    unsigned size = 0, count = 0;
    if (ir_block(function, block)->label)
        return limit + 1;
    FOR_EACH_INSTRUCTION (value, function, block) {
        const Instruction *instruction = ir_at(function, value);
        Opcode opcode = instruction->opcode;
        size += instruction_size(function, instruction);
        if (size > limit || ++count > limit + MOST_FREE_INSTRUCTIONS || opcode == IR_ASM ||
            opcode == IR_ASM_GOTO || opcode == IR_INDIRECT_JUMP)
            return limit + 1;
    }
    return size;
}

Value strip_offset(const IrFunction *function, Value value, int64_t *offset) {
    enum { LONGEST_CHAIN = 8 };
    int64_t addend;
    for (int i = 0; i < LONGEST_CHAIN && ir_opcode(function, value) == IR_ADD &&
                    ir_is_constant(function, ir_operand(function, value, 1), &addend);
         i++) {
        *offset = (int64_t)((uint64_t)*offset + addend);
        value = ir_operand(function, value, 0);
    }
    return value;
}

IrSymbol *direct_callee(const IrFunction *function, const Instruction *call) {
    const Instruction *target = ir_at(function, ir_resolve(function, ir_operands(call)[0]));
    return target->opcode == IR_SYMBOL ? target->symbol : NULL;
}

bool is_final_definition(const IrSymbol *symbol) {
    return symbol->is_defined && symbol->linkage != LINK_WEAK && !symbol->is_common &&
           !symbol->alias_of && ir_symbol_is_near(symbol);
}

bool is_never_null(const IrFunction *function, Value value) {
    const Instruction *base = ir_at(function, value);
    return base->opcode == IR_SLOT || base->opcode == IR_LABEL || base->opcode == IR_ALLOCATE ||
           (base->opcode == IR_SYMBOL && !base->symbol->is_weak_reference &&
            (base->symbol->linkage != LINK_WEAK || base->symbol->is_defined));
}

uint32_t switch_successor(const IrSwitch *table, int64_t value) {
    uint32_t first = 0, end = table->count;
    while (first < end) {
        uint32_t middle = first + (end - first) / 2;
        if (value < table->cases[middle].low)
            end = middle;
        else if (value > table->cases[middle].high)
            first = middle + 1;
        else
            return table->cases[middle].successor;
    }
    return 0;
}

Value build_extraction(IrBuilder *builder, Value whole, unsigned offset, IrType type) {
    IrType whole_type = ir_type_of(builder->function, whole);
    if (whole_type == type)
        return whole;
    Value bits =
        build_convert(builder, IR_REINTERPRET, ir_integer_of_size(ir_size(whole_type)), whole);
    if (whole_type < IR_I32)
        bits = build_resize(builder, bits, IR_I32, false);
    bits = build_immediate(builder, IR_SHIFT_RIGHT_UNSIGNED, bits, 8 * offset);
    bits = build_resize(builder, bits, ir_integer_of_size(ir_size(type)), false);
    return build_convert(builder, IR_REINTERPRET, type, bits);
}
