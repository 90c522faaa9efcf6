// RISC-V's 32 integer registers and then its 32 floating-point ones, as DWARF numbers them.
#pragma once

// Their names in the calling convention, padded with NULs. They are also x0 to x31 and f0 to f31.
extern const char RISCV_REGISTERS[64][5];
