// A row of the table is easy to read, and stands for several encodings: `add Ev,Gv` is one for each
// operand size. A Form is one of those, worked out so that it is quick to match and to encode.
#pragma once

#include "as/x86/operand.h"
#include "as/x86/state.h"
#include "as/x86/table.h"

enum { MOST_OPERANDS = 4 };

// Where an operand goes.
typedef enum Role {
    ROLE_IMPLIED,
    ROLE_REG,
    ROLE_RM,
    ROLE_REG_AND_RM,
    ROLE_VVVV,
    ROLE_OPCODE,
    ROLE_HIGH_NIBBLE,
    ROLE_IMMEDIATE,
    ROLE_TARGET,
    ROLE_ADDRESS, // all 64 bits of it, with no ModRM byte
    ROLE_SOURCE_STRING,
    ROLE_DESTINATION_STRING,
} Role;

typedef enum FormFlags {
    FORM_W = 1 << 0,
    FORM_L = 1 << 1,
    FORM_VEX = 1 << 2,
    FORM_DATA16 = 1 << 3,
    FORM_ADDRESS32 = 1 << 4,
    FORM_WAITS = 1 << 5,
    FORM_MODRM = 1 << 6,
    FORM_TRAILER = 1 << 7,
    FORM_DEFAULT64 = 1 << 8,
    FORM_SWAP = 1 << 9,
    FORM_LOCK = 1 << 10,
    FORM_REP = 1 << 11,
    FORM_BRANCH = 1 << 12,
    FORM_ORDERED = 1 << 13,
    // These matter only while forms are made.
    FORM_SIZED = 1 << 14,
    FORM_HAS_AVX = 1 << 15,
    FORM_HAS_MMX = 1 << 16,
    FORM_ATT_ONLY = 1 << 17,
    FORM_INTEL_ONLY = 1 << 18,
    FORM_VECTOR_SUFFIX = 1 << 19,
    FORM_EITHER_SUFFIX = 1 << 20, // l or q
} FormFlags;

enum {
    ESCAPE_BYTE = 0x0f, // begins every opcode of more than one byte
    DATA_SIZE_BYTE = 0x66,
    ADDRESS_SIZE_BYTE = 0x67,
    WAIT_BYTE = 0x9b,
    REPNE_BYTE = 0xf2,
    REP_BYTE = 0xf3
};

// The bytes that lead to each page of opcodes. The numbers are those that VEX uses.
typedef enum OpcodeMap { MAP_NONE, MAP_0F, MAP_0F38, MAP_0F3A } OpcodeMap;

// The operands are in the order in which the syntax writes them.
typedef struct Form {
    Classes accepts[MOST_OPERANDS];
    uint32_t flags;
    uint8_t operand_count;
    uint8_t roles[MOST_OPERANDS];
    uint8_t sizes[MOST_OPERANDS]; // in bytes
    uint8_t operand_size;         // 0 if it has only one
    uint8_t prefix;               // 66, f2 or f3 as part of the opcode; or 0
    uint8_t map, opcode;
    uint8_t extension; // ModRM.reg, where no operand is there
    uint8_t trailer;   // a fixed byte after the ModRM byte, or in place of one
    char suffix;
} Form;

typedef VECTOR(Form) Forms;

// Every form that a spelling such as "movl" may mean, in order of preference.
typedef struct Mnemonic {
    const char *name;
    const Form *forms;
    size_t form_count;
    bool has_several_sizes; // of memory operand
} Mnemonic;

// Appends a row's forms, or with `is_avx` those of its twin whose name starts with v.
void row_expand(const Row *row, Syntax syntax, bool is_avx, Forms *forms);

// NULL if there is no such instruction.
const Mnemonic *mnemonic_named(Arena *arena, const char *lower_case, Syntax syntax);
