// What the files of RISC-V's instruction selection share. operands.c explains how narrow integers
// are held.
#pragma once

#include "cc1/riscv/backend.h"

// What a register holds above a value of fewer than 64 bits.
typedef enum Extension { ANYTHING, WITH_SIGN, WITH_ZEROS } Extension;

// Two registers, either of which may be the immediate 0, and how a branch is to compare them.
typedef struct Test {
    Condition condition;
    Operand left, right;
} Test;

static inline unsigned width_of(const Selector *selector, Value value) {
    return 8 * ir_size(type_of(selector, value));
}

// Of the value being selected: what its users have asked for.
static inline Extension wanted_extension(const Selector *selector, Value value) {
    return selector->values[value].extension;
}

// ---- widths.c

// So many low bits are enough for the value, as an unsigned number or as a signed one.
unsigned unsigned_width(const Selector *selector, Value value);
unsigned signed_width(const Selector *selector, Value value);

// ---- operands.c

Value rv_holder_of(const Selector *selector, Value value);
Operand use_low_bits(Selector *selector, Value value); // whatever is above them
Operand use_extended(Selector *selector, Value value, Extension extension);
Operand use_extended_or_zero(Selector *selector, Value value, Extension extension);
// Whether asking for that takes no instruction.
bool extends_freely(const Selector *selector, Value value, Extension extension);
// As a phi, an argument or a result holds it.
Operand use_standard(Selector *selector, Value value);
Operand use_number(Selector *selector, int64_t number);
void move_number(Selector *selector, Operand to, int64_t number);
void emit_extension(Selector *selector, Operand to, Operand from, unsigned width,
                    Extension extension);
// An instruction whose result goes to a new register, which is returned.
Operand emit_binary(Selector *selector, MachineOpcode opcode, Operand left, Operand right);
// Reports an error unless the processor has the feature.
void require_feature(const Selector *selector, Feature feature, const char *what);

// ---- The rest select one kind of instruction each.

void rv_select_integer(Selector *selector, Value value, const Instruction *at);
void rv_select_conversion(Selector *selector, Value value);
void rv_select_floating(Selector *selector, Value value);

void rv_select_compare(Selector *selector, Value value);
void rv_select_choice(Selector *selector, Value value);
void rv_branch_on(Selector *selector, Value value, MachineBlock *target);
void rv_branch_if(Selector *selector, Condition condition, Operand left, Operand right,
                  MachineBlock *target);
void rv_jump_through_table(Selector *selector, Operand value, int64_t low, JumpTable *table,
                           MachineBlock *otherwise);

void rv_select_load(Selector *selector, Value value);
void rv_select_store(Selector *selector, Value value);
void rv_select_atomic(Selector *selector, Value value);
void rv_load_thread_address(Selector *selector, Operand to, IrSymbol *symbol);
void emit_fence(Selector *selector, FenceKind barrier);

void rv_select_access_check(Selector *selector, const Instruction *check);
void rv_select_checked_sum(Selector *selector, Value value);
void rv_select_checked_product(Selector *selector, Value value);
