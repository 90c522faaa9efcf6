// The registers of x86-64, and the roles that the calling conventions give them. i386 has the first
// eight of each kind, and they go by the same names here: RAX is its %eax.
#pragma once

#include "cc1/registers.h"

// clang-format off
enum {
    RAX = 1, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
    XMM0, XMM1, XMM6 = XMM0 + 6, XMM15 = XMM0 + 15,
    ST0, ST1, // the top of the x87 stack; only asm statements name these
    K0, K1, K2, K7 = K0 + 7, // the masks of AVX-512
    X86_REGISTER_LIMIT,
};
// clang-format on

#define INTEGER_REGISTERS REGISTER_RANGE(RAX, R15)
#define SSE_REGISTERS REGISTER_RANGE(XMM0, XMM15)
#define X87_REGISTERS (REGISTER_BIT(ST0) | REGISTER_BIT(ST1))
#define MASK_REGISTERS REGISTER_RANGE(K0, K7)
// %k0 cannot mask an instruction, and comparisons of vectors pass through %k1.
#define WRITE_MASKS REGISTER_RANGE(K2, K7)
#define CALLEE_SAVED (REGISTER_BIT(RBX) | REGISTER_BIT(RBP) | REGISTER_RANGE(R12, R15))
#define CALLER_SAVED ((INTEGER_REGISTERS | SSE_REGISTERS) & ~CALLEE_SAVED & ~REGISTER_BIT(RSP))

#define WITH_HIGH_BYTE REGISTER_RANGE(RAX, RBX) // on i386, no others have a low byte either

enum { INTEGER_ARGUMENT_REGISTERS = 6, SSE_ARGUMENT_REGISTERS = 8 };
extern const Register integer_argument_registers[INTEGER_ARGUMENT_REGISTERS];

// Microsoft's convention has four places for arguments, each with a register of either kind. It
// preserves all that System V's does, and more.
enum { MICROSOFT_ARGUMENT_REGISTERS = 4 };
extern const Register microsoft_argument_registers[MICROSOFT_ARGUMENT_REGISTERS];
#define MICROSOFT_CALLEE_SAVED                                                                     \
    (CALLEE_SAVED | REGISTER_BIT(RSI) | REGISTER_BIT(RDI) | REGISTER_RANGE(XMM6, XMM15))

static inline Register microsoft_argument_register(unsigned place, bool is_floating) {
    return is_floating ? XMM0 + place : microsoft_argument_registers[place];
}

extern const RegisterFile x86_registers, i386_registers;

// Copies a register's name to a place with room for REGISTER_NAME_ROOM bytes, and returns its end.
enum { REGISTER_NAME_ROOM = 8 };
char *write_register_name(char *at, Register reg, unsigned size);
