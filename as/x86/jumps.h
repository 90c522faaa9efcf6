// The instructions that are written after layout: jumps, and padding that does nothing.
#pragma once

#include "as/assembler.h"

enum { SHORT_JUMP_SIZE = 2, SHORT_JUMP_OPCODE = 0xeb, NOP_OPCODE = 0x90 };

// The condition of a conditional jump is the low four bits of its opcode. There is a pair of
// kinds for 64-bit mode, and one for each size of distance in the others.
typedef enum JumpKind {
    JUMP_ALWAYS,
    JUMP_CONDITIONAL,
    JUMP_ALWAYS_32,
    JUMP_CONDITIONAL_32,
    JUMP_ALWAYS_16,
    JUMP_CONDITIONAL_16,
    JUMP_KIND_COUNT
} JumpKind;

extern const JumpForm JUMP_FORMS[JUMP_KIND_COUNT];

void add_jump_fixup(Assembler *as, Fragment *jump, Symbol *target);
void write_jump(Assembler *as, char *at, const Fragment *jump);
void write_nops(const Assembler *as, char *at, uint64_t size, const Filler *filler);

// How many of the jump's bytes hold its distance.
unsigned jump_distance_size(const Fragment *jump);
