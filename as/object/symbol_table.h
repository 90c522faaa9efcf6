// The symbols as the file has them.
#pragma once

#include "as/object/symbol.h"

// The contents of .symtab and the sections that go with it.
typedef struct SymbolTable {
    VECTOR(Elf64_Sym) entries;
    VECTOR(Elf32_Word) section_indices; // for each entry, if there are too many sections for it
    Buffer names;
    uint32_t first_global;
    bool uses_gnu_extensions;
} SymbolTable;

// Whether the symbol belongs in the file.
bool symbol_is_written(const Symbol *symbol);

// Chooses and numbers the symbols. The sections must have their numbers.
SymbolTable symbol_table_build(Assembler *as, bool has_many_sections);
