// What the head of an instruction means: a mnemonic, and operands in Intel's order. Capstone
// supplies most meanings. The rows of rows.h are asked first, and cover what it lacks or misreads.
// What VEX, XOP and EVEX encode comes from the assembler's table alone.
#pragma once

#include "binutils/objdump/x86/encoding.h"

typedef struct Dialect {
    unsigned mode; // 16, 32 or 64
    bool is_intel;
    bool always_suffix; // in AT&T syntax, `movq` even where the registers tell the size
} Dialect;

typedef enum OperandKind {
    OPERAND_REGISTER,
    OPERAND_MEMORY, // described by ModRM
    OPERAND_IMMEDIATE,
    OPERAND_TARGET,      // of a relative branch
    OPERAND_OFFSET,      // an absolute address in place of ModRM
    OPERAND_FAR_ADDRESS, // an offset and a segment
    OPERAND_SOURCE,      // of a string instruction: ds:(rsi)
    OPERAND_DESTINATION, // es:(rdi)
    OPERAND_TABLE,       // of xlat: ds:(rbx)
    OPERAND_PORT,        // dx
    OPERAND_NIBBLE,      // the low half of the last byte
    OPERAND_ONE,         // the count of a shift by one, which AT&T syntax leaves out
} OperandKind;

enum { MOST_OPERANDS = 5, MNEMONIC_ROOM = 32, REGISTER_NAME_ROOM = 8 };

typedef struct Operand {
    OperandKind kind;
    unsigned size;         // in bytes, or 0 if it has none
    unsigned encoded_size; // the bytes that it takes after the address
    char name[REGISTER_NAME_ROOM];
} Operand;

typedef enum Rounding { ROUNDING_NONE, ROUNDING_CHOSEN, ROUNDING_QUIET } Rounding;

typedef struct Meaning {
    char mnemonic[MNEMONIC_ROOM];
    const char *mark; // "{vex} " or "{evex} " if an assembler would choose the other; or NULL
    Operand operands[MOST_OPERANDS];
    unsigned operand_count;
    unsigned used_prefixes; // PrefixBits; the others are shown before the mnemonic
    unsigned hidden_bytes;  // after the address, that chose the mnemonic or a register
    bool is_spelled;        // the mnemonic is final; otherwise it is Intel's
    bool is_indirect;       // a branch through a register or memory
    bool keeps_order;       // AT&T syntax does not reverse the operands
    unsigned index_size;    // of a gather or scatter: its index is a vector register this long
    // Of EVEX:
    unsigned displacement_scale; // multiplies a one-byte displacement
    unsigned broadcast_count;    // copies of the element in memory, or 0
    Rounding rounding;
} Meaning;

typedef enum Verdict { VERDICT_UNKNOWN, VERDICT_INVALID, VERDICT_VALID } Verdict;

// Each of the three sources fills in a zeroed Meaning.
bool meaning_from_vector_table(Meaning *meaning, const Encoding *encoding, const Dialect *dialect);
Verdict meaning_from_rows(Meaning *meaning, const Encoding *encoding, const Dialect *dialect);

typedef struct Capstone Capstone;
Capstone *capstone_open(unsigned mode);
void capstone_close(Capstone *capstone);
bool meaning_from_capstone(Meaning *meaning, const Encoding *encoding, Capstone *capstone);

// Turns Intel's mnemonic into the one that GNU's tools print.
void spell_mnemonic(Meaning *meaning, const Encoding *encoding, const Dialect *dialect);

// 'b', 'w', 'l' or 'q'.
char size_suffix(unsigned size);
