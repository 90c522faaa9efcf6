// What the files that select instructions for vectors share.
#pragma once

#include "cc1/ir/vector.h"
#include "cc1/x86/select/selector.h"

// Writes a run of instructions on registers of one size, each with a new register for its result.
// Without a selector it only counts them, which is how the optimiser learns what a shuffle costs.
// A vector of 8 bytes is worked on as one of 16, whose upper half means nothing.
typedef struct Coder {
    Selector *selector;
    const Settings *settings;
    unsigned size;
    unsigned count;
    bool clears_upper_halves; // of its operands, so that they raise no floating exception
} Coder;

static inline Coder begin_coding(Selector *selector, IrType type) {
    return (Coder){selector, selector->ir->settings, .size = MAX(ir_size(type), SSE_SIZE)};
}

static inline bool coder_has(const Coder *coder, Feature feature) {
    return settings_have(coder->settings, feature);
}

// ---- vector_table.c

// Whether an instruction that came with this feature exists for such lanes in the coder's size.
bool exists_for(const Coder *coder, Feature feature, IrType lane);

// The one instruction that does it, or 0. Not for comparisons, choices and shuffles.
X86Opcode vector_opcode(const Coder *coder, const VectorOperation *operation);

// ---- coder.c. `left` is a register, and `right` or `source` may be memory.

Operand code_unary(Coder *coder, X86Opcode opcode, Operand source);
Operand code_unary_with(Coder *coder, X86Opcode opcode, Operand source, int number);
Operand code_binary(Coder *coder, X86Opcode opcode, Operand left, Operand right);
Operand code_binary_with(Coder *coder, X86Opcode opcode, Operand left, Operand right, Operand last);
// For AVX-512's instructions that overwrite the first of three sources. `number` is -1 for none.
Operand code_ternary(Coder *coder, X86Opcode opcode, const Operand sources[3], int number);

// AND, OR or XOR, in the form that suits the lanes. For X86_PANDN, it is `left` that is inverted.
Operand code_bitwise(Coder *coder, X86Opcode opcode, IrType lane, Operand left, Operand right);
Operand code_choice(Coder *coder, IrType lane, Operand mask, Operand if_true, Operand if_false);

Operand code_constant(const Coder *coder, const uint8_t *bytes); // in memory
Operand code_uniform_constant(const Coder *coder, IrType lane, uint64_t bits);
Operand code_zero(Coder *coder);
Operand code_in_register(Coder *coder, Operand operand);

// For the instructions that do this operation of the IR.
Coder begin_operation(Selector *selector, const Instruction *operation);

// An IR value, in the coder's size.
Operand use_vector(const Coder *coder, Value value);
Operand use_vector_or_memory(const Coder *coder, Value value);

// ---- shuffle.c

// The order is as for IR_SHUFFLE, in lanes of the coder's size. The two may be one register.
Operand code_lane_shuffle(Coder *coder, IrType lane, Operand first, Operand second,
                          const uint8_t *order);
Operand code_shuffle_of(Coder *coder, const Instruction *operation);

// How many instructions that would take, or 0 if it cannot be done.
unsigned count_shuffle(Coder *coder, const VectorOperation *operation);

// ---- lanes.c

void select_extraction(Selector *selector, Value value);
Operand code_insertions(Coder *coder, Value last);
Operand code_concatenation(Coder *coder, const Instruction *concatenation);
Operand code_broadcast(Coder *coder, Value scalar);

// The instruction that fills a register from one lane in memory, or 0. With AVX2 it can take a
// register too.
X86Opcode broadcast_opcode(const Coder *coder, IrType lane);
