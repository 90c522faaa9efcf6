// The back end for 64-bit RISC-V: its opcodes, and the members of its Backend.
#pragma once

#include "cc1/machine/risc/risc.h"
#include "cc1/riscv/registers.h"
#include "lib/target/riscv/processor.h"

enum {
    RV_LAST_SHARED = RISC_OPCODE_LIMIT - 1,
#define RV(id, ...) RV_##id,
#include "cc1/riscv/instructions.def"
#undef RV
    RV_OPCODE_COUNT
};

// The `condition` of a branch is a Condition of the IR. That of a floating comparison may be this:
// it must raise no exception for a NaN.
enum { QUIETLY = 1 };

// What a fence keeps in order: reads and writes before it, against those after it.
typedef enum FenceKind { AFTER_READS, BEFORE_WRITES, BETWEEN_ALL, EVEN_FOR_DEVICES } FenceKind;

enum { IMMEDIATE_BITS = 12, WORD_BITS = 64 };

static inline bool fits_field(int64_t number) {
    return fits_signed_bits(number, IMMEDIATE_BITS);
}

// What is left for an instruction's own field, once lui has made the rest of a number.
static inline int64_t field_part(int64_t number) {
    return (int64_t)((uint64_t)number << (WORD_BITS - IMMEDIATE_BITS)) >>
           (WORD_BITS - IMMEDIATE_BITS);
}

static inline bool is_floating_register(const Operand *operand) {
    return operand->kind == OPERAND_REGISTER && operand->real[0] >= FT0;
}

// numbers.c. A number is `start`, which li makes, and then perhaps one shift.
typedef struct NumberPlan {
    int64_t start;
    int shift;       // to the left; if negative, to the right with zeros
    unsigned length; // in instructions
} NumberPlan;
NumberPlan plan_number(int64_t number);

extern const Backend riscv_backend;
extern const Costs riscv_costs;
extern const struct Syntax riscv_syntax;
extern const RiscMachine riscv_machine;

void riscv_follow_abi(const Settings *settings);
void riscv_select(MachineFunction *machine);
void riscv_improve(MachineFunction *function);
