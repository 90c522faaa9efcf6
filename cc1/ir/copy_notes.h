// The notes of code that is copied, whether to another function or within its own.
#pragma once

#include "cc1/ir/copy.h"
#include "cc1/ir/notes.h"

// For ir_copy_body, once the code is copied. The arrays tell what each scope and each variable of
// the source has become, as an index plus one, or 0 if it was left out.
void ir_copy_notes(Copier *copier, const uint32_t *scopes, const uint32_t *variables);

// Some regions of the function are going to be duplicated. `regions` gives each block's, or 0. A
// note outside one can then no longer name a value inside it, since the copy may have run instead.
void ir_isolate_notes(IrFunction *function, const BlockId *regions, size_t block_count,
                      Arena *scratch);

// Gives the copy of a block its notes. `values` tells what each value of the region has become.
void ir_duplicate_notes(IrFunction *function, BlockId block, BlockId copy, const BlockId *regions,
                        size_t block_count, const Value *values);
