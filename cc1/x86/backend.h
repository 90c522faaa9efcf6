// The back end for x86-64: its opcodes and conditions, and the members of its Backend.
#pragma once

#include "cc1/machine/machine.h"
#include "cc1/x86/abi.h"

typedef enum X86Opcode {
    X86_LAST_SHARED = FIRST_OWN_OPCODE - 1,
#define X86(id, ...) X86_##id,
#include "cc1/x86/instructions.def"
#undef X86
    X86_OPCODE_COUNT
} X86Opcode;

typedef enum ConditionCode {
#define CC(id, ...) CC_##id,
#include "cc1/x86/conditions.def"
#undef CC
} ConditionCode;

// The small code model promises this much room beyond any symbol.
enum { FARTHEST_FROM_SYMBOL = 1 << 24 };

extern const Backend x86_backend;
extern const Costs x86_costs;
extern const struct Syntax x86_syntax;

void x86_select(MachineFunction *machine);
void x86_improve(MachineFunction *function);
void x86_build_frame(MachineFunction *function);
