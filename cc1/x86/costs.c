// The figures are for the baseline processor, whose vectors are those of SSE2.
#include "cc1/x86/backend.h"
#include "lib/target/x86/processor.h"

enum {
    FLOATING_TYPES = IR_TYPE_BIT(IR_F32) | IR_TYPE_BIT(IR_F64),
    WORD_TYPES = IR_TYPE_BIT(IR_I32) | IR_TYPE_BIT(IR_I64),
    EVERY_LANE = IR_TYPE_BIT(IR_I8) | IR_TYPE_BIT(IR_I16) | WORD_TYPES | FLOATING_TYPES,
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

    .vector_type = IR_V128,
    .vector_feature = FEATURE_SSE2,
    .vector_lanes =
        {
            [IR_ADD] = EVERY_LANE,
            [IR_SUBTRACT] = EVERY_LANE,
            [IR_MULTIPLY] = IR_TYPE_BIT(IR_I16) | IR_TYPE_BIT(IR_I32) | FLOATING_TYPES,
            [IR_DIVIDE] = FLOATING_TYPES,
            [IR_AND] = EVERY_LANE,
            [IR_OR] = EVERY_LANE,
            [IR_XOR] = EVERY_LANE,
            [IR_SHIFT_LEFT] = IR_TYPE_BIT(IR_I32),
            [IR_SHIFT_RIGHT] = IR_TYPE_BIT(IR_I32),
            [IR_SHIFT_RIGHT_UNSIGNED] = IR_TYPE_BIT(IR_I32),
        },

    .register_count = 16,
    .registers_for_addresses = 5,
    .registers_for_memory = 6,
    .registers_for_constants = 4,
    .keeps_floating_registers = false,
};
