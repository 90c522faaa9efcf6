// Floating and vector constants, which instructions can only take from memory.
#pragma once

#include "cc1/ir/ir.h"

// The label of these bytes. Equal constants share one, throughout the file.
IrSymbol *pooled_bytes(const uint8_t *bytes, unsigned size);
IrSymbol *pooled_constant(IrWide bits, unsigned size);

// Passes each constant to `write`.
void drain_constant_pool(void (*write)(IrData *data));
