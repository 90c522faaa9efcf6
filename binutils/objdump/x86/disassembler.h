// Turns x86 machine code into the text that GNU's objdump prints. instruction_set.c offers this
// to the rest of objdump.
#pragma once

#include "binutils/objdump/x86/pattern.h"

typedef struct Disassembler Disassembler;

Disassembler *disassembler_open(Dialect dialect);
void disassembler_close(Disassembler *disassembler);

typedef struct Instruction {
    unsigned length;
    Encoding encoding;
    const Pattern *pattern;        // NULL if the code ends before the instruction does
    uint8_t copy[DECODING_WINDOW]; // of the bytes, when too few follow to read ahead
} Instruction;

// Decodes from `size` bytes, which must be at least one. Whatever they hold, the result is at least
// one byte long and at most `size`. It is good until the next call.
void disassembler_decode(Disassembler *disassembler, Instruction *instruction, const uint8_t *code,
                         size_t size);

// Prints an instruction that lies at `address`. If it refers to another address, that belongs at
// the very end of the text, where the caller prints it: it is stored, and the result is true.
bool disassembler_print(const Disassembler *disassembler, Buffer *out,
                        const Instruction *instruction, uint64_t address, uint64_t *target);
