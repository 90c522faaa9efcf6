// The figures are for any x86-64. Those for vectors are in select/vector_table.c.
#include "cc1/x86/backend.h"

enum {
    FLOATING_TYPES = IR_TYPE_BIT(IR_F32) | IR_TYPE_BIT(IR_F64),
    WORD_TYPES = IR_TYPE_BIT(IR_I32) | IR_TYPE_BIT(IR_I64),
};

const Costs x86_costs = {
    .word_type = IR_I64,
    .immediate_bits = 32,
    .extends_for_free = true, // writing a 32-bit register clears its upper half
    .divides_slowly = true,

    .offset_bits = 32,
    .largest_scale = 8,
    .has_absolute_addresses = true,
    .has_memory_operands = true,
    .allows_unaligned_access = true,
    .longest_copy = 256,
    .longest_copy_for_size = 32,
    .longest_fill = 32,

    .selected_types = WORD_TYPES | FLOATING_TYPES,
    .selects_on_floating_equality = false, // its answer is in two flags
    .branch_work = 5,
    .branch_work_for_size = 3,
    .most_selects = 3,

    .widest_vector = x86_widest_vector,
    .vector_instructions = x86_vector_instructions,

    .register_count = 16,
    .registers_for_addresses = 5,
    .registers_for_memory = 6,
    .registers_for_constants = 4,
    .keeps_floating_registers = false,
};
