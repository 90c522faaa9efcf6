// Copying code from one function to another, as inlining does. Only what the code still uses comes
// along, so a copy is also the compact form in which the optimiser keeps a function.
#pragma once

#include "cc1/ir/ir.h"

// A new instruction like the given one, with the same operands, in no block. The two functions may
// be the same.
Value ir_clone_instruction(IrFunction *to, const IrFunction *from, Value value);

// Gives an instruction copies of its own of whatever it points to, except symbols.
void ir_copy_details(Arena *arena, Instruction *copy);

// A quick test, which most instructions fail.
static inline bool ir_may_have_details(const Instruction *instruction) {
    static const bool by_opcode[IR_OPCODE_COUNT] = {
        [IR_CALL] = true, [IR_SWITCH] = true, [IR_ASM] = true, [IR_ASM_GOTO] = true};
    return by_opcode[instruction->opcode] | ir_is_wide(instruction->type) |
           (instruction->operand_count > IR_INLINE_OPERANDS);
}

// Each array tells what a part of the source has become, and holds 0 until it is copied. The user
// may fill in values beforehand: such an instruction is left out.
typedef struct Copier {
    IrFunction *to;
    const IrFunction *from;
    Arena *scratch;
    Value *values;
    BlockId *blocks;
    SlotId *slots;
    uint32_t *positions;
    const Value *arguments; // if the copy is inlined: what the parameters are given
    bool keeps_numbers;     // of all slots and positions, as the debug information of -O0 needs
} Copier;

Copier ir_begin_copy(IrFunction *to, const IrFunction *from, Arena *scratch);
SlotId ir_copy_slot(Copier *copier, SlotId slot);

// Places a copy of every block after the given one. The source's outermost scope becomes `scope`.
void ir_copy_body(Copier *copier, BlockId after, uint32_t scope);

// `to` must be zeroed but for its arena.
void ir_copy_function(IrFunction *to, const IrFunction *from, Arena *scratch);

IrData *ir_copy_data(Arena *arena, const IrData *original);
