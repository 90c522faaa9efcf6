// Applying the few simple relocations that data and debugging information use. Any others, and any
// that name a place or a symbol that does not exist, are passed over with a warning.
#pragma once

#include "binutils/common/object/symbols.h"

// `bytes` are those of the section that `relocations` patches. If `shifts` is NULL, every section
// is taken to be at address 0; otherwise each is at its address plus its shift.
void apply_relocations(char *bytes, size_t size, const SymbolTable *symbols,
                       const Section *relocations, const uint64_t *shifts);
