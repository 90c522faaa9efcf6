// What the files that improve allocated instructions share.
#pragma once

#include "cc1/x86/backend.h"

static inline bool is_register(const Operand *operand) {
    return operand->kind == OPERAND_REGISTER;
}

static inline bool is_number(const Operand *operand) {
    return operand->kind == OPERAND_IMMEDIATE && !operand->anchor;
}

// Whether all that it reads of the flags is its `condition`, which may be changed.
static inline bool tests_condition(const MachineInstruction *instruction) {
    MachineOpcode opcode = instruction->opcode;
    return opcode == MACHINE_BRANCH || opcode == X86_SET || opcode == X86_SET_LOW_BYTE ||
           opcode == X86_CMOV;
}

// shorten.c
bool only_zero_or_sign_is_read(const MachineInstruction *setter); // of the flags that it sets
void shorten_instruction(const MachineFunction *function, const MachineBlock *block,
                         MachineInstruction *at, bool flags_are_live);
