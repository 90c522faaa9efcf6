// What the files of AArch64's instruction selection share. cc1/machine/select/walk.c explains how
// selection works, and cc1/machine/risc/ selects calls and the like.
#pragma once

#include "cc1/aarch64/backend.h"

static inline bool may_use(const Selector *selector, Feature feature) {
    return settings_have(selector->ir->settings, feature);
}

static inline Operand a64_register(Selector *selector, Value value) {
    return risc_use_register(selector, value);
}

static inline unsigned bits_in(IrType type) {
    return 8 * ir_size(type);
}

// Whether the value is made by that opcode, and its user had better do that work itself.
static inline bool can_fold(const Selector *selector, Value value, Opcode opcode) {
    const Instruction *instruction = definition(selector, value);
    return instruction->opcode == opcode && selector->values[value].uses == 1 &&
           is_nearby(selector, instruction);
}

// The same, where the second operand is a constant. A count of bits is reduced to its range.
bool can_fold_with(const Selector *selector, Value value, Opcode opcode, int64_t *constant);

// operands.c
Value a64_holder_of(const Selector *selector, Value value);
bool a64_loads_with_sign(const Selector *selector, Value value);
bool a64_materialize(Selector *selector, Operand to, const Instruction *constant);
// A narrow integer in the whole of a 32-bit register. Any other is as it was.
Operand a64_use_widened(Selector *selector, Value value, bool is_signed);
void a64_emit_extension(Selector *selector, Operand to, Operand from, bool is_signed);

// What an instruction can do to its last operand on the way in.
typedef enum Shifter { SHIFTS_OR_ROTATES, SHIFTS_OR_EXTENDS, ONLY_SHIFTS } Shifter;
typedef struct Shifted {
    Value value;
    Modifier modifier;
    unsigned count;
} Shifted;
Shifted a64_find_shifted(const Selector *selector, Value value, Shifter shifter);
Operand a64_use_shifted(Selector *selector, Shifted shifted);

// addresses.c
Operand a64_use_address(Selector *selector, Value address, unsigned size);
bool a64_select_fixed_address(Selector *selector,
                              Value sum); // of a slot or a symbol, and a constant
void a64_load_thread_address(Selector *selector, Operand to, IrSymbol *symbol);

// bit_fields.c and products.c. Each is false if no instruction of its own suits the value.
bool a64_select_bit_field(Selector *selector, Value value);
bool a64_select_sum_of_product(Selector *selector, Value value);
void a64_select_product(Selector *selector, Value value);
void a64_select_high_product(Selector *selector, Value value);
void a64_select_quotient(Selector *selector, Value value);

// compare.c. The first sets the flags, and returns what then holds if the value is not zero.
ConditionCode a64_test(Selector *selector, Value value);
bool a64_is_chain(const Selector *selector, Value value); // an AND or OR of comparisons
ConditionCode a64_compare_floating(Selector *selector, Value left, Value right, Condition condition,
                                   bool is_quiet);
ConditionCode a64_test_overflow(Selector *selector, const Instruction *operation);
void a64_test_product(Selector *selector, Operand left, Operand right, bool is_unsigned);
void a64_branch_on(Selector *selector, Value value, MachineBlock *target);
void a64_branch_if(Selector *selector, Condition condition, Operand left, Operand right,
                   MachineBlock *target);
void a64_jump_through_table(Selector *selector, Operand value, int64_t low, JumpTable *table,
                            MachineBlock *otherwise);

// choice.c
bool a64_select_sum_of_truth(Selector *selector, Value value);

// The rest select one kind of instruction each.
void a64_select_integer(Selector *selector, Value value);
void a64_select_floating(Selector *selector, Value value);
void a64_select_vector(Selector *selector, Value value);
bool a64_select_lane_store(Selector *selector, const Instruction *store); // false if it is none
void a64_select_intrinsic(Selector *selector, Value value);
void a64_select_count(Selector *selector, Value value); // of ones
void a64_select_compare(Selector *selector, Value value);
void a64_select_choice(Selector *selector, Value value);
void a64_select_load(Selector *selector, Value value);
void a64_select_store(Selector *selector, const Instruction *store);
void a64_select_atomic(Selector *selector, Value value);
void a64_select_access_check(Selector *selector, const Instruction *check);
void a64_select_checked_sum(Selector *selector, Value value);
void a64_select_checked_product(Selector *selector, Value value);
void a64_select_va_start(Selector *selector, Value value);

// For the RiscMachine.
void a64_prepare(Selector *selector);
void a64_select(Selector *selector, Value value);
void a64_save_unnamed_arguments(Selector *selector);
IrType a64_widest_move(const Selector *selector, uint64_t size);
