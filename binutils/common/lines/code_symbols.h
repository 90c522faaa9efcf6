// Naming an address from the symbol table alone, for code that has no debugging information.
#pragma once

#include "binutils/common/object/symbols.h"

typedef struct CodeSymbol {
    const char *name;
    const char *file; // from the STT_FILE symbol that it comes under, or NULL
    uint64_t address, size;
    size_t section_index, index;
} CodeSymbol;

typedef VECTOR(CodeSymbol) CodeSymbols;

// From the full symbol table, or else the dynamic one.
CodeSymbols code_symbols_of(const Object *object);

// The last one at or before the address in that section, or NULL.
const CodeSymbol *code_symbol_before(const CodeSymbols *symbols, size_t section_index,
                                     uint64_t address);
