// RISC-V has 32 integer registers and 32 floating ones. The hardware treats them all alike, except
// that the first always reads as zero; the names say what the calling convention uses each for.
#pragma once

#include "cc1/registers.h"
#include "lib/riscv/registers.h"

// clang-format off
enum {
    ZERO = 1, RA, SP, GP, TP, T0, T1, T2, S0, S1, A0, A1, A2, A3, A4, A5,
    A6, A7, S2, S3, S4, S5, S6, S7, S8, S9, S10, S11, T3, T4, T5, T6,
    FT0, FT1, FT2, FT3, FT4, FT5, FT6, FT7, FS0, FS1, FA0, FA1, FA2, FA3, FA4, FA5,
    FA6, FA7, FS2, FS3, FS4, FS5, FS6, FS7, FS8, FS9, FS10, FS11, FT8, FT9, FT10, FT11,
    RISCV_REGISTER_LIMIT
};
// clang-format on

// Two are kept back for steps that come after allocation. The pseudo-instruction `tail` takes t1.
enum { SCRATCH = T6, SPARE = T1 };

enum { WORD = 8, ARGUMENT_REGISTERS = 8, RISCV_STACK_ALIGNMENT = 16 };

#define X_REGISTERS REGISTER_RANGE(ZERO, T6)
#define F_REGISTERS REGISTER_RANGE(FT0, FT11)
#define SAVED_X_REGISTERS (REGISTER_RANGE(S0, S1) | REGISTER_RANGE(S2, S11))
#define SAVED_F_REGISTERS (REGISTER_RANGE(FS0, FS1) | REGISTER_RANGE(FS2, FS11))
#define SPECIAL_REGISTERS (REGISTER_RANGE(ZERO, TP) | REGISTER_BIT(SCRATCH) | REGISTER_BIT(SPARE))

// The instructions of 16 bits have room to name only these.
#define COMPRESSIBLE_REGISTERS (REGISTER_RANGE(S0, A5) | REGISTER_RANGE(FS0, FA5))

static inline const char *riscv_register_name(Register reg) {
    return RISCV_REGISTERS[reg - ZERO];
}

extern const RegisterFile riscv_registers;
