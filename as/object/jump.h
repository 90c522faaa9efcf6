// The instructions that are written after layout: jumps, and padding that does nothing.
#pragma once

#include "lib/base/common.h"

enum { SHORT_JUMP_SIZE = 2, SHORT_JUMP_OPCODE = 0xeb, NOP_OPCODE = 0x90 };
enum { ESCAPE_BYTE = 0x0f }; // begins every opcode of more than one byte

// A condition is the low four bits of its jump's opcode, or this.
enum { JUMP_ALWAYS = 16 };

static inline unsigned long_jump_size(unsigned condition) {
    return condition == JUMP_ALWAYS ? 5 : 6;
}

// `distance` is from the end of the jump.
void write_jump(char *at, unsigned condition, unsigned size, int64_t distance);

void write_nops(char *at, uint64_t size);
