// Keeping the promises of `restrict` true when a body is inlined. restrict.c explains.
#pragma once

#include "cc1/ir/build.h"
#include "cc1/ir/copy.h"

// For a body that has just been copied. The builder stands before it, and `rest` follows it.
void inline_restrictions(const Copier *copier, IrBuilder *before, BlockId rest);
