// What the files that select vector instructions share. vector.c has an introduction.
#pragma once

#include "cc1/aarch64/select/selector.h"
#include "cc1/ir/aarch64/form.h"
#include "cc1/opt/legalize/legalize.h"

// The forms of most instructions: cc1/ir/aarch64/form.h explains them.
#define UNARY(mnemonic) mnemonic "\t%T0, %T1"
#define BINARY(mnemonic) mnemonic "\t%T0, %T1, %T2"
#define BITWISE(mnemonic) mnemonic "\t%B0, %B1, %B2"
#define WIDENING(mnemonic) mnemonic "%^\t%W0, %T1, %T2"
#define REVERSAL UNARY("rev%2") // within each so many bits

enum { LONGEST_FORM = 32 };

// An instruction whose operands are still values of the IR.
typedef struct Draft {
    const char *form;
    unsigned lanes; // for its `condition`: a size, and LaneKinds
    Value values[MOST_FORM_VALUES];
    int64_t number; // the last operand, if the form has a #
} Draft;

static inline unsigned lanes_of(IrType lane, bool is_unsigned) {
    return ir_size(lane) | (ir_is_floating(lane) ? FLOATING_LANES
                            : is_unsigned        ? UNSIGNED_LANES
                                                 : 0);
}

static inline bool is_conversion(const Instruction *instruction) {
    return instruction->opcode == IR_CONVERT_LANES ||
           instruction->opcode == IR_CONVERT_LANES_UNSIGNED;
}

static inline Operand element_of(Operand vector, uint64_t index) {
    vector.scale = AS_ELEMENT;
    vector.integer = (int64_t)index;
    return vector;
}

// vector_table.c
typedef struct VectorRow {
    char form[LONGEST_FORM]; // empty if code selects it
    uint8_t sizes;           // of the integer lanes that it has, as a sum
    bool is_floating;        // too
    bool is_unsigned;
    uint8_t more; // instructions, besides the first
} VectorRow;

extern const VectorRow a64_vector_rows[IR_OPCODE_COUNT];

// NULL if no one instruction joins all the lanes.
const char *a64_reduction_form(Opcode combiner, IrType vector, IrType lane);

// forms.c
void a64_emit_form(Selector *selector, const char *form, unsigned lanes, unsigned count,
                   const Operand *operands);
#define EMIT_FORM(selector, form, lanes, ...)                                                      \
    a64_emit_form(selector, form, lanes, COUNT_OF(((Operand[]){__VA_ARGS__})),                     \
                  (Operand[]){__VA_ARGS__})
void a64_emit_draft(Selector *selector, Operand result, Draft draft);
Draft a64_draft_of_intrinsic(const Instruction *intrinsic);
bool a64_is_repeated_lane(const Selector *selector, Value vector, unsigned size);
Operand a64_use_lane(Selector *selector, Value scalar);

// lanes.c
bool a64_select_movement(Selector *selector, Value value); // false if it is none
unsigned a64_count_conversion(const VectorOperation *conversion);

// shuffle.c
unsigned a64_count_shuffle(const VectorOperation *shuffle);
void a64_select_shuffle(Selector *selector, Value value);
