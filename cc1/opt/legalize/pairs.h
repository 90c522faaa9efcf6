// What the files that split wide integers share. pairs.c explains.
#pragma once

#include "cc1/ir/edit.h"

enum { HALF_BITS = 32, HALF_SIZE = 4 };

// The two I32s that stand for an I64.
typedef struct Pair {
    Value low, high;
} Pair;

typedef struct Pairing {
    IrFunction *function;
    IrBuilder builder;
    Pair *pairs;       // by the Value of an I64 that has been split
    size_t pair_count; // no later Value is one
} Pairing;

// Whether it was an I64. A call, or the result of an asm, has become an I32 since.
static inline bool is_paired(const Pairing *pairing, Value value) {
    return ir_type_of(pairing->function, value) == IR_I64 ||
           (value < pairing->pair_count && pairing->pairs[value].low);
}

// pairs.c
Pair pair_of(Pairing *pairing, Value value);
// The IR_RESULT with this index that follows the instruction, or 0.
Value find_result(const IrFunction *function, Value value, uint32_t index);

// pair_arithmetic.c. Each builds operations on halves, which give the same bits.
Pair extend_to_pair(IrBuilder *builder, Value narrow, bool is_signed);
Pair compute_unary(IrBuilder *builder, Opcode opcode, Pair operand);
Pair compute_binary(IrBuilder *builder, Opcode opcode, Pair left, Pair right);
Pair shift_pair(IrBuilder *builder, Opcode opcode, Pair value, Value count);
Pair choose_pair(IrBuilder *builder, Value condition, Pair if_true, Pair if_false);
Value compare_pairs(IrBuilder *builder, Condition condition, Pair left, Pair right);
// Whether the operation, which gave `result`, overflowed.
Value find_overflow(IrBuilder *builder, const Instruction *operation, Pair left, Pair right,
                    Pair result);

// pair_calls.c. The last three change an instruction that may have any number of operands.
Pair call_division(IrBuilder *builder, Opcode opcode, Pair left, Pair right);
void split_call(Pairing *pairing, Value call);
void split_return(Pairing *pairing, Value exit);
void split_asm(Pairing *pairing, Value statement);

// pair_notes.c. For a function that has notes, while the I64s are still there.
void describe_pairs(const Pairing *pairing, Arena *scratch);
