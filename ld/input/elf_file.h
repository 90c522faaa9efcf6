// What objects and shared libraries have in common: a table of sections, and one of symbols.
// Once read_elf_tables has succeeded, every section's bytes are known to lie inside the file.
#pragma once

#include "ld/link.h"
#include "lib/base/file.h"

// ET_REL, ET_DYN and so on, or ET_NONE for what is not an ELF file for the link's machine.
unsigned elf_type(const char *bytes, size_t size);

// NULL for what is not an ELF file for one of mini's targets.
const Target *elf_target(const char *bytes, size_t size);

// Finds the section headers, and the symbols: .symtab in an object, .dynsym in a library.
bool read_elf_tables(InputFile *file);

// A file that is not part of the link, and is read only in search of something.
InputFile *new_probe(const char *path, const File *contents);

// The first section of a type, or NULL.
const ElfSection *find_header(const InputFile *file, uint32_t type);

static inline Text header_contents(const InputFile *file, const ElfSection *header) {
    if (header->type == SHT_NOBITS || header->type == SHT_NULL)
        return (Text){file->bytes, 0};
    return (Text){file->bytes + header->offset, header->size};
}

// A string table is known to end with NUL. A damaged offset gives an empty name.
static inline const char *string_at(Text table, uint64_t offset) {
    return offset < table.length ? table.bytes + offset : "";
}

static inline const char *elf_symbol_name(const InputFile *file, uint32_t index) {
    return string_at(file->symbol_names, file->elf_symbols[index].name);
}

static inline bool is_common(const ElfSymbol *symbol) {
    return symbol->section == SHN_COMMON || symbol->section == machine.large_common_index;
}

// The index of a symbol's section, unchecked; 0 if it is undefined, absolute or common.
static inline uint32_t elf_symbol_section(const InputFile *file, uint32_t index) {
    uint32_t section = file->elf_symbols[index].section;
    if (section == SHN_XINDEX && file->large_indexes)
        return load32(file->large_indexes + index * sizeof(uint32_t));
    return section < SHN_LORESERVE ? section : 0;
}

// The index of the first symbol of this name that the file defines, local or global, or 0.
uint32_t find_definition(const InputFile *file, Text name);
