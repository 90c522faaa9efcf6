// The registers of x86-64, and the roles that the calling conventions give them.
#pragma once

#include "cc1/target/convention.h"
#include "lib/base/common.h"

// Numbers from FIRST_VIRTUAL up are virtual registers, which allocation replaces.
typedef uint32_t Register;

// clang-format off
enum {
    NO_REGISTER,
    RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
    XMM0, XMM1, XMM15 = XMM0 + 15,
    ST0, ST1, // the top of the x87 stack; only asm statements name these
    FIRST_VIRTUAL,
};
// clang-format on

// One bit for each real register.
typedef uint64_t RegisterSet;

#define REGISTER_BIT(reg) ((RegisterSet)1 << (reg))
#define INTEGER_REGISTERS ((RegisterSet)0xffff << RAX)
#define SSE_REGISTERS ((RegisterSet)0xffff << XMM0)
#define X87_REGISTERS (REGISTER_BIT(ST0) | REGISTER_BIT(ST1))
#define CALLEE_SAVED (REGISTER_BIT(RBX) | REGISTER_BIT(RBP) | (RegisterSet)0xf << R12)
#define CALLER_SAVED ((INTEGER_REGISTERS | SSE_REGISTERS) & ~CALLEE_SAVED & ~REGISTER_BIT(RSP))

enum { INTEGER_ARGUMENT_REGISTERS = 6, SSE_ARGUMENT_REGISTERS = 8 };
extern const Register integer_argument_registers[INTEGER_ARGUMENT_REGISTERS];

// Microsoft's convention has four places for arguments, each with a register of either kind. It
// preserves all that System V's does, and more.
enum { MICROSOFT_ARGUMENT_REGISTERS = 4 };
extern const Register microsoft_argument_registers[MICROSOFT_ARGUMENT_REGISTERS];
#define MICROSOFT_CALLEE_SAVED                                                                     \
    (CALLEE_SAVED | REGISTER_BIT(RSI) | REGISTER_BIT(RDI) | (RegisterSet)0xffc0 << XMM0)

static inline RegisterSet preserved_by(Convention convention) {
    return convention == CONVENTION_MICROSOFT ? MICROSOFT_CALLEE_SAVED : CALLEE_SAVED;
}

static inline Register microsoft_argument_register(unsigned place, bool is_floating) {
    return is_floating ? XMM0 + place : microsoft_argument_registers[place];
}

static inline bool is_virtual(Register reg) {
    return reg >= FIRST_VIRTUAL;
}

static inline Register first_register(RegisterSet set) {
    return set ? __builtin_ctzll(set) : NO_REGISTER;
}

// The name of the low `size` bytes, without a %.
const char *register_name(Register reg, unsigned size);

// Copies that name to a place with room for REGISTER_NAME_ROOM bytes, and returns its end.
enum { REGISTER_NAME_ROOM = 8 };
char *write_register_name(char *at, Register reg, unsigned size);

// Takes any width's name, with or without a %. NO_REGISTER if there is no such register.
Register register_named(const char *name);

// The register's number in unwind tables and debug information.
unsigned register_dwarf_number(Register reg);
