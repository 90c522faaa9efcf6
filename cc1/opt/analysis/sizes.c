// An instruction counts for nothing if selection usually folds it into another.
#include "cc1/opt/analysis/sizes.h"

unsigned instruction_size(const IrFunction *function, const Instruction *instruction) {
    switch (instruction->opcode) {
    case IR_ADD: // an offset is usually part of an address
        return instruction->type != function->pointer_type ||
               ir_opcode(function, right_of(instruction)) != IR_CONSTANT;
    case IR_PARAMETER:
    case IR_PHI:
    case IR_RESULT:
    case IR_TRUNCATE:
    case IR_ZERO_EXTEND:
    case IR_IS_CONSTANT:
    case IR_MEMBER:
    case IR_OBJECT_SIZE:
    case IR_CHECK: // so that a checked build inlines much as a plain one does
    case IR_CHECK_POINTER:
    case IR_RESTRICT_BOUND:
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
