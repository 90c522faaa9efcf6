// Takes an x86 instruction apart into its fields, without asking what it means:
//
//     prefixes  REX or VEX  opcode  ModRM  SIB  displacement  immediates
//     \____________ the head ___________/
//
// The head alone decides the mnemonic and the registers. Only the meaning tells how long the
// immediates are, so they are left unread.
#pragma once

#include "lib/base/common.h"

enum { LONGEST_INSTRUCTION = 15 };

// Decoding may look this far ahead, even at bytes that prove not to belong to the instruction.
enum { DECODING_WINDOW = 48 };

typedef enum PrefixByte {
    PREFIX_ES = 0x26,
    PREFIX_CS = 0x2e,
    PREFIX_SS = 0x36,
    PREFIX_DS = 0x3e,
    PREFIX_REX = 0x40,
    PREFIX_FS = 0x64,
    PREFIX_GS = 0x65,
    PREFIX_OPERAND_SIZE = 0x66,
    PREFIX_ADDRESS_SIZE = 0x67,
    PREFIX_WAIT = 0x9b,
    PREFIX_LOCK = 0xf0,
    PREFIX_REPNE = 0xf2,
    PREFIX_REP = 0xf3,
} PrefixByte;

// One bit for each kind of prefix, and for each bit of REX, which keep their places.
typedef enum PrefixBit {
    REX_B = 1 << 0,
    REX_X = 1 << 1,
    REX_R = 1 << 2,
    REX_W = 1 << 3,
    HAS_OPERAND_SIZE = 1 << 4,
    HAS_ADDRESS_SIZE = 1 << 5,
    HAS_REX = 1 << 6,
    HAS_SEGMENT = 1 << 7,
    HAS_REPEAT = 1 << 8,
    HAS_LOCK = 1 << 9,
    HAS_WAIT = 1 << 10,
    REX_BITS = REX_B | REX_X | REX_R | REX_W,
} PrefixBit;

typedef enum Scheme {
    SCHEME_LEGACY,
    SCHEME_VEX, // and AMD's XOP, which has maps of its own
    SCHEME_EVEX,
    SCHEME_PREFIXES_ONLY, // prefixes that no opcode can follow
    SCHEME_INVALID,
} Scheme;

// An opcode is one of these plus its last byte.
enum { MAP_0F = 0x100, MAP_0F38 = 0x200, MAP_0F3A = 0x300, MAP_5 = 0x500, MAP_6 = 0x600 };
enum { MAP_XOP8 = 0x800, MAP_XOP9 = 0x900, MAP_XOP10 = 0xa00 };

typedef struct Encoding {
    const uint8_t *bytes;
    int32_t displacement;
    uint16_t opcode;
    uint16_t prefixes; // PrefixBits that are present
    uint8_t mode;      // the processor's: 16, 32 or 64
    uint8_t scheme;
    uint8_t extension;    // the REX_ bits, whether from REX, VEX or EVEX
    uint8_t segment;      // the override that takes effect, or 0
    uint8_t selector;     // the prefix that may choose among opcodes: 0, 0x66, 0xf2 or 0xf3
    uint8_t address_size; // in bytes
    uint8_t prefix_end, opcode_end, head_end, address_end; // offsets in `bytes`
    uint8_t needed; // how many bytes it took to get this far, apart from the displacement
    bool has_modrm, has_memory, has_sib, has_displacement;
    uint8_t mod, reg, rm, sib;
    // Of VEX and EVEX:
    uint8_t third_register; // the field vvvv, with EVEX's fifth bit
    uint8_t vector_length;  // 0 for 128 bits, 1 for 256, 2 for 512
    uint8_t mask;
    bool has_high_reg, is_zeroing, is_broadcast;
} Encoding;

// `bytes` has DECODING_WINDOW readable bytes.
void encoding_read(Encoding *encoding, const uint8_t *bytes, unsigned mode);

// The kind of prefix that a byte is, or 0.
unsigned prefix_kind(uint8_t byte, unsigned mode);

// In bytes: of ordinary operands, and of those that go on the stack.
unsigned encoding_operand_size(const Encoding *encoding);
unsigned encoding_stack_size(const Encoding *encoding);

static inline bool is_rip_relative(const Encoding *encoding) {
    return encoding->mode == 64 && encoding->mod == 0 && encoding->rm == 5;
}

static inline bool is_x87_opcode(unsigned opcode) {
    return opcode >= 0xd8 && opcode <= 0xdf;
}

// Whether the byte after the address names a register, a comparison or the operation itself.
bool encoding_has_selector_byte(const Encoding *encoding);

static inline bool has_opcode(const Encoding *encoding) {
    return encoding->scheme != SCHEME_PREFIXES_ONLY && encoding->scheme != SCHEME_INVALID;
}
