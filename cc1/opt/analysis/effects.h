// What an instruction does besides giving a value, and so whether it may be moved or removed.
#pragma once

#include "cc1/ir/edit.h"
#include "cc1/opt/analysis/addresses.h"

// Whether it is neither volatile nor atomic.
static inline bool is_plain(const Instruction *access) {
    return !(access->flags & (IR_VOLATILE | IR_ATOMIC));
}

// Whether it writes at its first operand, and nowhere else.
static inline bool is_store(const Instruction *instruction) {
    return instruction->opcode == IR_STORE || instruction->opcode == IR_COPY_MEMORY ||
           instruction->opcode == IR_ZERO_MEMORY;
}

// Whether it must run even if nothing uses its value.
bool has_effect(const Instruction *instruction);

// A function that the program defines for itself need not be like the library's.
static inline bool sets_only_errno(const IrFunction *function, const Instruction *instruction) {
    return instruction->opcode == IR_CALL && instruction->call->effects & EFFECT_ONLY_ERRNO &&
           library_callee(function, instruction);
}

// Whether what follows it may never run, or must not run sooner: it has some effect other than an
// ordinary store.
static inline bool may_not_finish(const Instruction *instruction) {
    return !is_plain(instruction) || (ir_has(instruction, OP_WRITES | OP_CHECKS) &&
                                      !is_store(instruction) && has_effect(instruction));
}

// Whether it may change what a later load reads.
static inline bool writes_memory(const Instruction *instruction) {
    return instruction->flags & IR_ATOMIC ||
           (ir_has(instruction, OP_WRITES) &&
            !(instruction->opcode == IR_CALL && instruction->call->effects & EFFECT_NO_WRITES));
}

// Whether it is a call whose one result depends on its arguments alone.
static inline bool is_constant_call(const Instruction *instruction) {
    const IrEffects constant = EFFECT_NO_WRITES | EFFECT_NO_READS;
    return instruction->opcode == IR_CALL &&
           (instruction->call->effects & (constant | EFFECT_NO_RETURN)) == constant &&
           !instruction->call->later_results[0];
}

// Whether it is pure, and harmless even where the program would not have run it.
bool can_speculate(const IrFunction *function, const Instruction *instruction);
