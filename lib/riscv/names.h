// The names of RISC-V's registers, and of the other operands that are written as words.
#pragma once

#include "lib/base/buffer.h"
#include "lib/riscv/operands.h"
#include "lib/riscv/registers.h"

// A mode that is reserved has an empty name.
extern const char RISCV_ROUNDINGS[DYNAMIC_ROUNDING + 1][4];

// What a fence orders, from the highest bit down: input, output, reads and writes.
#define RISCV_ACCESSES "iorw"

// Each gives -1 for a name that it does not know.
int riscv_register_named(Text name);
int riscv_csr_named(Text name);

// Returns false, having written nothing, if the register has no name.
bool riscv_put_csr_name(Buffer *out, unsigned number);
