// Small questions about instructions and symbols, which several passes ask.
#pragma once

#include "cc1/ir/edit.h"

static inline bool optimizing_for_size(void) {
    return options.optimization == OPTIMIZE_SIZE;
}

// Whether it is neither volatile nor atomic.
static inline bool is_plain(const Instruction *access) {
    return !(access->flags & (IR_VOLATILE | IR_ATOMIC));
}

// Whether it writes at its first operand, and nowhere else.
static inline bool is_store(const Instruction *instruction) {
    return instruction->opcode == IR_STORE || instruction->opcode == IR_COPY_MEMORY ||
           instruction->opcode == IR_ZERO_MEMORY;
}

static inline bool is_extension(Opcode opcode) {
    return opcode == IR_SIGN_EXTEND || opcode == IR_ZERO_EXTEND;
}

// Whether it must run even if nothing uses its value.
bool has_effect(const Instruction *instruction);

// Whether it may change what a later load reads.
static inline bool writes_memory(const Instruction *instruction) {
    return instruction->flags & IR_ATOMIC ||
           (ir_has(instruction, OP_WRITES) &&
            !(instruction->opcode == IR_CALL && instruction->call->effects & EFFECT_NO_WRITES));
}

// Whether it is pure, and harmless even where the program would not have run it.
bool can_speculate(const IrFunction *function, const Instruction *instruction);

// About how many machine instructions it becomes.
unsigned instruction_size(const IrFunction *function, const Instruction *instruction);

// The size of a copy of the block, or some number above `limit` if it is larger or cannot be made.
unsigned size_of_copy(const IrFunction *function, BlockId block, unsigned limit);

// Takes the constants off a sum, and adds them to `offset`. Only so many are looked for.
Value strip_offset(const IrFunction *function, Value value, int64_t *offset);

// The function that a call names, or NULL if it goes through a pointer.
IrSymbol *direct_callee(const IrFunction *function, const Instruction *call);

// Whether the definition in this file is sure to be the one that the program uses.
bool is_final_definition(const IrSymbol *symbol);

// Whether the value is the address of something that is sure to exist.
bool is_never_null(const IrFunction *function, Value value);

// Which successor a switch takes for this value.
uint32_t switch_successor(const IrSwitch *table, int64_t value);

// The bytes of a value from `offset` on, as a value of a type that is no larger. Unless the types
// are equal, both must fit in 8 bytes.
Value build_extraction(IrBuilder *builder, Value whole, unsigned offset, IrType type);
