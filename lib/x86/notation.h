// Reads the notation of table.h, for the assembler and the disassembler alike.
#pragma once

#include "lib/base/text.h"
#include "lib/x86/table.h"

typedef enum FormFlags {
    FORM_W = 1 << 0,
    FORM_L = 1 << 1,
    FORM_VEX = 1 << 2, // or XOP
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
    FORM_SIZED = 1 << 14,
    FORM_HAS_AVX = 1 << 15,
    FORM_HAS_MMX = 1 << 16,
    FORM_ATT_ONLY = 1 << 17,
    FORM_INTEL_ONLY = 1 << 18,
    FORM_VECTOR_SUFFIX = 1 << 19,
    FORM_EITHER_SUFFIX = 1 << 20, // l or q
    FORM_EVEX = 1 << 21,
    FORM_DISTINCT = 1 << 22,
    FORM_SIB = 1 << 23,
    FORM_GATHERS = 1 << 24, // or scatters
    FORM_ONLY64 = 1 << 25,
    FORM_EXTENDED = 1 << 26, // ModRM.reg continues the opcode
    FORM_ADDRESSED = 1 << 27,
    FORM_NOT64 = 1 << 28,
    FORM_DATA32 = 1 << 29,
    FORM_ADDRESS16 = 1 << 30,
} FormFlags;

// What matters only to VEX and EVEX.
typedef enum VectorFlags {
    VECTOR_W0 = 1 << 0,
    VECTOR_EVEX_W0 = 1 << 1,
    VECTOR_EVEX_W1 = 1 << 2,
    VECTOR_ROUNDS = 1 << 3,
    VECTOR_ROUNDS_IF_WIDE = 1 << 4,
    VECTOR_QUIET = 1 << 5,
    VECTOR_NO_MASK = 1 << 6,
    VECTOR_NOT_128 = 1 << 7,
    VECTOR_NOT_256 = 1 << 8,
    VECTOR_IGNORES_LENGTH = 1 << 9,
    VECTOR_MARKED = 1 << 10,
} VectorFlags;

typedef struct VectorTraits {
    uint16_t flags;
    uint8_t broadcast; // the size of the element that it can broadcast, or 0
    uint8_t stride;    // the unit of a short displacement, or 0 for the size of the operand
} VectorTraits;

enum {
    ESCAPE_BYTE = 0x0f, // begins every opcode of more than one byte
    DATA_SIZE_BYTE = 0x66,
    ADDRESS_SIZE_BYTE = 0x67,
    WAIT_BYTE = 0x9b,
    REPNE_BYTE = 0xf2,
    REP_BYTE = 0xf3
};

// The pages of opcodes, with the numbers that VEX gives them.
enum { PAGE_NONE, PAGE_0F, PAGE_0F38, PAGE_0F3A, FIRST_XOP_PAGE = 8, PAGE_COUNT = 11 };

typedef struct RowEncoding {
    uint32_t flags; // FormFlags. A row may have both FORM_VEX and FORM_EVEX.
    VectorTraits vector;
    uint8_t prefix; // 66, f2 or f3 as part of the opcode; or 0
    uint8_t map, opcode;
    uint8_t extension; // ModRM.reg, where no operand is there
    uint8_t trailer;   // a fixed byte after the ModRM byte, or in place of one
    char suffix;
} RowEncoding;

RowEncoding row_encoding(const Row *row);

// Only the map, times 256, plus the opcode. This is quick enough to do for every row.
unsigned row_opcode(const Row *row);

typedef struct RowOperand {
    Text text;
    char bank; // the small letter before the capital, or 0
    char place;
    char letter; // the first of its size, or 0
} RowOperand;

// Reads from a row's operands, of which there must be one more.
RowOperand row_next_operand(const char **cursor);

// In bytes, or 0 if it has none.
unsigned row_operand_size(const RowOperand *operand, unsigned operand_size, unsigned vector_size);

// Whether the operands depend on the vector size; and if they do, whether it may be this one.
bool row_has_vectors(const Row *row);
bool has_vector_size(VectorTraits traits, unsigned vector_size);

// What a row demands of W under EVEX, or else under VEX: 0, 1, or -1 for nothing.
int required_w(const RowEncoding *encoding, bool is_evex);
