// The figures are for any AArch64. Those for vectors are in select/vector_table.c.
#include "cc1/aarch64/backend.h"
#include "cc1/lower/value/forwarding.h"

static bool absorbs(const Instruction *user, uint32_t index, int64_t constant) {
    switch (user->opcode) {
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_COMPARE: return index && is_arithmetic_immediate(constant);
    case IR_AND:
    case IR_OR:
    case IR_XOR: return is_logical_immediate(constant, ir_size(user->type));
    case IR_MULTIPLY: return is_power_of_two(constant - (uint64_t)1);
    case IR_SELECT: return constant >= -1 && constant <= 1;
    default: return !constant || (ir_has(user, OP_SHIFT) && index);
    }
}

const Costs aarch64_costs = {
    .word_type = IR_I64,
    .immediate_bits = 13,
    .extends_for_free = true, // writing a 32-bit register clears its upper half
    .divides_slowly = true,
    .has_paired_results = true, // a remainder is made from the quotient
    .absorbs = absorbs,

    .offset_bits = 16,
    .largest_scale = 8,
    .allows_unaligned_access = true,
    .longest_copy = 256,
    .longest_copy_for_size = 64,
    .longest_fill = 32,

    .selected_types =
        IR_TYPE_BIT(IR_I32) | IR_TYPE_BIT(IR_I64) | IR_TYPE_BIT(IR_F32) | IR_TYPE_BIT(IR_F64),
    .selects_on_floating_equality = true,
    .branch_work = 5,
    .branch_work_for_size = 3,
    .most_selects = 3,

    .widest_vector = aarch64_widest_vector,
    .vector_instructions = aarch64_vector_instructions,

    .refit_arguments = refit_arguments,

    .register_count = 28,
    .registers_for_addresses = 10,
    .registers_for_memory = 10,
    .registers_for_constants = 8,
    .keeps_floating_registers = true,
};
