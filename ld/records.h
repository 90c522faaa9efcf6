// ELF comes in two classes, with addresses of 32 or of 64 bits, and each has its own records: the
// same fields, of other widths and sometimes in another order. The passes know only the wide ones.
// An input of 64 bits is read in place, and one of 32 is widened as it loads. Every record of the
// output goes through a store_ function here, which narrows it if the machine's class asks for
// that.
//
// Relocations have two forms in each class too. RELA has a field for the addend. REL lacks it, and
// keeps the addend in the place that is to be relocated. The passes know only RELA.
#pragma once

#include "ld/machine.h"

typedef enum RecordKind {
    RECORD_FILE_HEADER,
    RECORD_SEGMENT,
    RECORD_SECTION,
    RECORD_SYMBOL,
    RECORD_TAG,
    RECORD_COMPRESSION,
} RecordKind;

static inline bool is_narrow(void) {
    return machine.word_size == sizeof(uint32_t);
}

// These give sizes in a file for the link's machine.
static inline size_t record_size(RecordKind kind) {
    static const struct {
        uint8_t narrow, wide;
    } sizes[] = {
        [RECORD_FILE_HEADER] = {sizeof(Elf32_Ehdr), sizeof(Elf64_Ehdr)},
        [RECORD_SEGMENT] = {sizeof(Elf32_Phdr), sizeof(Elf64_Phdr)},
        [RECORD_SECTION] = {sizeof(Elf32_Shdr), sizeof(Elf64_Shdr)},
        [RECORD_SYMBOL] = {sizeof(Elf32_Sym), sizeof(Elf64_Sym)},
        [RECORD_TAG] = {sizeof(Elf32_Dyn), sizeof(Elf64_Dyn)},
        [RECORD_COMPRESSION] = {sizeof(Elf32_Chdr), sizeof(Elf64_Chdr)},
    };
    return is_narrow() ? sizes[kind].narrow : sizes[kind].wide;
}

static inline size_t relocation_size(void) {
    return machine.word_size * (machine.has_addends ? 3 : 2);
}

static inline uint32_t relocation_section_type(void) {
    return machine.has_addends ? SHT_RELA : SHT_REL;
}

// What the names of such sections start with.
static inline const char *relocation_prefix(void) {
    return machine.has_addends ? ".rela" : ".rel";
}

static inline uint64_t last_address(void) {
    return is_narrow() ? UINT32_MAX : UINT64_MAX;
}

// ---- Reading

static inline uint64_t load_word(const char *at) {
    return is_narrow() ? load32(at) : load64(at);
}

void load_file_header(Elf64_Ehdr *header, const char *at);
ElfSection load_section_header(const char *at);
Elf64_Dyn load_tag(const char *at);
Elf64_Chdr load_compression_header(const char *at);

// Each gives the table itself if that has the right form, and otherwise a copy that does.
const ElfSection *load_section_headers(const char *table, size_t count);
const ElfSymbol *load_symbols(const char *table, size_t count);
const Relocation *load_relocations(const char *table, size_t count, const InputSection *section);

// ---- Writing

static inline void store_word(char *at, uint64_t value) {
    if (is_narrow())
        store32(at, value);
    else
        store64(at, value);
}

void store_file_header(char *at, Elf64_Ehdr header);
void store_segment(char *table, size_t index, Elf64_Phdr segment);
void store_section_header(char *table, size_t index, ElfSection header);
void store_compression_header(char *at, Elf64_Chdr header);
void store_narrow_symbol(char *table, size_t index, const ElfSymbol *symbol);
void store_narrow_relocation(char *table, size_t index, const Relocation *relocation);

// There may be millions of these two.
static inline void store_symbol(char *table, size_t index, ElfSymbol symbol) {
    if (UNLIKELY(is_narrow()))
        store_narrow_symbol(table, index, &symbol);
    else
        ((ElfSymbol *)table)[index] = symbol;
}

// If the machine's relocations have no addends, the caller must write that in its place.
static inline void store_relocation(char *table, size_t index, Relocation relocation) {
    if (UNLIKELY(is_narrow()))
        store_narrow_relocation(table, index, &relocation);
    else
        ((Relocation *)table)[index] = relocation;
}
