// A jump has a short form with one byte of distance, and a long form with four.
#include "as/object/jump.h"

enum { LONG_JUMP_OPCODE = 0xe9, SHORT_CONDITIONAL_OPCODE = 0x70, LONG_CONDITIONAL_OPCODE = 0x80 };
enum { LONGEST_NOP = 11, MOST_NOPS_EXECUTED = 7 };

// The longer instructions that do nothing are `nop` with more and more elaborate addresses.
static const char NOPS[LONGEST_NOP + 1][LONGEST_NOP + 1] = {
    "",
    "\x90",
    "\x66\x90",
    "\x0f\x1f\x00",
    "\x0f\x1f\x40\x00",
    "\x0f\x1f\x44\x00\x00",
    "\x66\x0f\x1f\x44\x00\x00",
    "\x0f\x1f\x80\x00\x00\x00\x00",
    "\x0f\x1f\x84\x00\x00\x00\x00\x00",
    "\x66\x0f\x1f\x84\x00\x00\x00\x00\x00",
    "\x66\x2e\x0f\x1f\x84\x00\x00\x00\x00\x00",
    "\x66\x66\x2e\x0f\x1f\x84\x00\x00\x00\x00\x00",
};

void write_jump(char *at, unsigned condition, unsigned size, int64_t distance) {
    if (size == SHORT_JUMP_SIZE) {
        at[0] = (char)(condition == JUMP_ALWAYS ? SHORT_JUMP_OPCODE
                                                : SHORT_CONDITIONAL_OPCODE | condition);
        at[1] = (char)distance;
        return;
    }
    if (condition != JUMP_ALWAYS)
        *at++ = ESCAPE_BYTE;
    *at++ =
        (char)(condition == JUMP_ALWAYS ? LONG_JUMP_OPCODE : LONG_CONDITIONAL_OPCODE | condition);
    store32(at, distance);
}

// A long stretch begins with a jump over the rest.
void write_nops(char *at, uint64_t size) {
    if (size / LONGEST_NOP > MOST_NOPS_EXECUTED) {
        unsigned jump =
            size - SHORT_JUMP_SIZE <= INT8_MAX ? SHORT_JUMP_SIZE : long_jump_size(JUMP_ALWAYS);
        write_jump(at, JUMP_ALWAYS, jump, size - jump);
        at += jump;
        size -= jump;
    }
    for (; size > LONGEST_NOP; size -= LONGEST_NOP, at += LONGEST_NOP)
        memcpy(at, NOPS[LONGEST_NOP], LONGEST_NOP);
    memcpy(at, NOPS[size], size);
}
