#include "ld/records.h"

#include "ld/link.h"

// The record at any address, however it is aligned.
#define LOAD(Type, at) (*(Type *)memcpy(&(Type){0}, at, sizeof(Type)))

// The fields of a header after e_ident, as the initialiser for one of either class.
#define FILE_HEADER_FIELDS(from)                                                                   \
    .e_type = (from).e_type, .e_machine = (from).e_machine, .e_version = (from).e_version,         \
    .e_entry = (from).e_entry, .e_phoff = (from).e_phoff, .e_shoff = (from).e_shoff,               \
    .e_flags = (from).e_flags, .e_ehsize = (from).e_ehsize, .e_phentsize = (from).e_phentsize,     \
    .e_phnum = (from).e_phnum, .e_shentsize = (from).e_shentsize, .e_shnum = (from).e_shnum,       \
    .e_shstrndx = (from).e_shstrndx

// ---- Reading

void load_file_header(Elf64_Ehdr *header, const char *at) {
    if (!is_narrow()) {
        memcpy(header, at, sizeof *header);
        return;
    }
    Elf32_Ehdr narrow = LOAD(Elf32_Ehdr, at);
    *header = (Elf64_Ehdr){FILE_HEADER_FIELDS(narrow)};
    memcpy(header->e_ident, narrow.e_ident, EI_NIDENT);
}

ElfSection load_section_header(const char *at) {
    if (!is_narrow())
        return *(const ElfSection *)at;
    Elf32_Shdr narrow = LOAD(Elf32_Shdr, at);
    return (ElfSection){narrow.sh_name,      narrow.sh_type,   narrow.sh_flags, narrow.sh_addr,
                        narrow.sh_offset,    narrow.sh_size,   narrow.sh_link,  narrow.sh_info,
                        narrow.sh_addralign, narrow.sh_entsize};
}

Elf64_Dyn load_tag(const char *at) {
    return (Elf64_Dyn){load_word(at), {load_word(at + machine.word_size)}};
}

Elf64_Chdr load_compression_header(const char *at) {
    if (!is_narrow())
        return LOAD(Elf64_Chdr, at);
    Elf32_Chdr narrow = LOAD(Elf32_Chdr, at);
    return (Elf64_Chdr){narrow.ch_type, 0, narrow.ch_size, narrow.ch_addralign};
}

const ElfSection *load_section_headers(const char *table, size_t count) {
    if (!is_narrow())
        return (const ElfSection *)table;
    ElfSection *headers = NEW_ARRAY(ElfSection, MAX(count, 1));
    for (size_t i = 0; i < count; i++)
        headers[i] = load_section_header(table + i * sizeof(Elf32_Shdr));
    return headers;
}

const ElfSymbol *load_symbols(const char *table, size_t count) {
    if (!is_narrow())
        return (const ElfSymbol *)table;
    ElfSymbol *symbols = NEW_ARRAY(ElfSymbol, count);
    for (size_t i = 0; i < count; i++) {
        Elf32_Sym narrow = LOAD(Elf32_Sym, table + i * sizeof narrow);
        symbols[i] = (ElfSymbol){narrow.st_name,  narrow.st_info,  narrow.st_other,
                                 narrow.st_shndx, narrow.st_value, narrow.st_size};
    }
    return symbols;
}

// A relocation that makes no sense gets none. The scan will report it.
static int64_t addend_in_place(const InputSection *section, const Relocation *relocation) {
    if (relocation->type >= machine.relocations.count)
        return 0;
    const RelocationField *field = &machine.relocations.types[relocation->type].field;
    if (!range_fits(relocation->offset, field->width, section->input_size))
        return 0;
    const char *place = section->data + relocation->offset;
    return field->bits == 32 && !field->run_count ? (int32_t)load32(place)
                                                  : field_read_signed(field, place);
}

const Relocation *load_relocations(const char *table, size_t count, const InputSection *section) {
    if (!is_narrow())
        return (const Relocation *)table;
    Relocation *relocations = NEW_ARRAY(Relocation, count);
    for (size_t i = 0; i < count; i++, table += relocation_size()) {
        Elf32_Rel narrow = LOAD(Elf32_Rel, table);
        Relocation *wide = &relocations[i];
        *wide = (Relocation){narrow.r_offset, ELF32_R_TYPE(narrow.r_info),
                             ELF32_R_SYM(narrow.r_info), 0};
        wide->addend = machine.has_addends ? (int32_t)load32(table + sizeof narrow)
                                           : addend_in_place(section, wide);
    }
    return relocations;
}

// ---- Writing

#define STORE(table, index, record)                                                                \
    memcpy((table) + (index) * sizeof(record), &(record), sizeof(record))

void store_file_header(char *at, Elf64_Ehdr header) {
    Elf32_Ehdr narrow = {FILE_HEADER_FIELDS(header)};
    memcpy(narrow.e_ident, header.e_ident, EI_NIDENT);
    if (is_narrow())
        memcpy(at, &narrow, sizeof narrow);
    else
        memcpy(at, &header, sizeof header);
}

void store_segment(char *table, size_t index, Elf64_Phdr segment) {
    Elf32_Phdr narrow = {segment.p_type,   segment.p_offset, segment.p_vaddr, segment.p_paddr,
                         segment.p_filesz, segment.p_memsz,  segment.p_flags, segment.p_align};
    if (is_narrow())
        STORE(table, index, narrow);
    else
        STORE(table, index, segment);
}

void store_section_header(char *table, size_t index, ElfSection header) {
    Elf32_Shdr narrow = {header.name,      header.type,      header.flags, header.address,
                         header.offset,    header.size,      header.link,  header.info,
                         header.alignment, header.entry_size};
    if (is_narrow())
        STORE(table, index, narrow);
    else
        STORE(table, index, header);
}

void store_compression_header(char *at, Elf64_Chdr header) {
    Elf32_Chdr narrow = {header.ch_type, header.ch_size, header.ch_addralign};
    if (is_narrow())
        memcpy(at, &narrow, sizeof narrow);
    else
        memcpy(at, &header, sizeof header);
}

void store_narrow_symbol(char *table, size_t index, const ElfSymbol *symbol) {
    Elf32_Sym narrow = {symbol->name, symbol->value, symbol->size,
                        symbol->info, symbol->other, symbol->section};
    STORE(table, index, narrow);
}

// Elf32_Rel is the start of Elf32_Rela.
void store_narrow_relocation(char *table, size_t index, const Relocation *relocation) {
    enum { SYMBOL_BITS = 24 };
    if (relocation->symbol >> SYMBOL_BITS)
        fatal("a relocation in a 32-bit file cannot name more than 16 million symbols");
    Elf32_Rela narrow = {relocation->offset, ELF32_R_INFO(relocation->symbol, relocation->type),
                         relocation->addend};
    memcpy(table + index * relocation_size(), &narrow, relocation_size());
}
