// The figures are for any 64-bit RISC-V, which has no vectors here.
#include "cc1/riscv/backend.h"

static unsigned no_vectors(const Settings *settings) {
    (void)settings;
    return 0;
}

static unsigned no_vector_instructions(const Settings *settings, const VectorOperation *operation) {
    (void)operation;
    return no_vectors(settings);
}

// A branch, a store and a multiplication take only registers, though there is one for zero.
static bool absorbs(const Instruction *user, uint32_t index, int64_t constant) {
    if (!constant || (ir_has(user, OP_SHIFT) && index))
        return true;
    if (user->opcode == IR_MULTIPLY)
        return is_power_of_two(constant - (uint64_t)1) || is_power_of_two(constant + (uint64_t)1);
    return fits_field(constant) &&
           (user->opcode == IR_ADD || user->opcode == IR_SELECT || ir_has(user, OP_BITWISE));
}

const Costs riscv_costs = {
    .word_type = IR_I64,
    .immediate_bits = IMMEDIATE_BITS,
    .divides_slowly = true,
    .compares_only_words = true,
    .has_only_basics = true,
    .absorbs = absorbs,

    .offset_bits = IMMEDIATE_BITS,
    .largest_scale = 0,
    .allows_unaligned_access = false, // it traps, or the firmware does it a byte at a time
    .longest_copy = 96,
    .longest_copy_for_size = 32,

    .branch_work = 2,
    .branch_work_for_size = 2,

    .widest_vector = no_vectors,
    .vector_instructions = no_vector_instructions,

    .register_count = 25,
    .registers_for_addresses = 10,
    .registers_for_memory = 10,
    .registers_for_constants = 6,
    .keeps_binary128_in_words = true,
    .keeps_floating_registers = true,
};
