// Looking at the instruction around a relocation's field, and replacing it. Most have this form:
//
//     OPCODE  MODRM  field        MODRM, in bits:  mode (2)  register (3)  other operand (3)
//
// The mode says whether the other operand is a register, or memory that a register points to. One
// pattern of mode and operand means no register at all: the field is then the address, which in
// 64-bit code counts from the end of the instruction.
#pragma once

#include "ld/target/x86/x86.h"

enum {
    OPCODE_ADD = 0x03,
    OPCODE_ARITHMETIC_IMMEDIATE = 0x81,
    OPCODE_MOV = 0x8b,
    OPCODE_LEA = 0x8d,
    OPCODE_NOP = 0x90,
    OPCODE_MOV_IMMEDIATE = 0xc7,
    OPCODE_CALL = 0xe8,
    MODRM_REGISTER_BITS = 0x38,
    MODRM_FIELD_ALONE = 0x05,
    MODRM_DIRECT = 0xc0,
    FIELD_SIZE = 4,
};

#define DESCRIPTOR_CALL "\xff\x10" // through the word that the first register points to
#define TWO_BYTE_NOP "\x66\x90"

typedef struct Code {
    const uint8_t *field;
    uint64_t before, after; // how many bytes may be read on each side of it
} Code;

static inline Code code_at(const Run *run, uint32_t index) {
    uint64_t offset = run->section->relocations[index].offset;
    return (Code){(const uint8_t *)run->section->data + offset, offset - run->start,
                  run->limit - offset};
}

static inline bool has_bytes(Code code, int position, const char *bytes) {
    int end = position + (int)strlen(bytes);
    return (position >= 0 || (uint64_t)-position <= code.before) &&
           (end <= 0 || (uint64_t)end <= code.after) &&
           memcmp(code.field + position, bytes, end - position) == 0;
}

static inline bool has_field_alone(Code code, uint8_t opcode) {
    return code.before >= 2 && code.field[-2] == opcode &&
           (code.field[-1] & ~MODRM_REGISTER_BITS) == MODRM_FIELD_ALONE;
}

// Whether the next relocation's field starts `gap` bytes after the end of this one's.
static inline bool is_next_field_at(const Run *run, uint32_t index, Code code, size_t gap) {
    const Relocation *relocations = run->section->relocations;
    uint64_t distance = FIELD_SIZE + gap;
    return distance + FIELD_SIZE <= code.after && index + 1 < run->end &&
           relocations[index + 1].offset == relocations[index].offset + distance;
}

// The call of __tls_get_addr that follows has the next relocation.
static inline bool is_followed_by_call(const Run *run, uint32_t index, Code code,
                                       const char *opcode) {
    return has_bytes(code, FIELD_SIZE, opcode) &&
           is_next_field_at(run, index, code, strlen(opcode));
}

#define PUT_CODE(at, bytes) memcpy(at, bytes, sizeof(bytes) - 1)

// "OP field, %register" becomes "OP $field, %register". For add, sub and their kin, the bits that
// tell them apart move from the opcode to where the register was.
static inline void rewrite_as_immediate(uint8_t *field) {
    bool is_move = field[-2] == OPCODE_MOV || field[-2] == OPCODE_LEA;
    uint8_t operation = is_move ? 0 : field[-2] & MODRM_REGISTER_BITS;
    field[-2] = is_move ? OPCODE_MOV_IMMEDIATE : OPCODE_ARITHMETIC_IMMEDIATE;
    field[-1] = MODRM_DIRECT | operation | (field[-1] & MODRM_REGISTER_BITS) >> 3;
}

// A call or a jump through memory becomes a direct one, which is a byte shorter.
static inline void rewrite_as_direct_branch(uint8_t *field) {
    enum { MODRM_CALL = 2 << 3 };
    if ((field[-1] & MODRM_REGISTER_BITS) == MODRM_CALL)
        PUT_CODE(field - 2, "\x67\xe8"); // the prefix only fills the spare byte
    else
        PUT_CODE(field - 2, "\x90\xe9"); // nop; jmp
}
