// The object file. We describe each section to libelf, which places them and fills the headers.
// The order is the customary one: groups, then each section followed by its relocations, then the
// symbol table and the tables of names.
#include "as/object/passes.h"

#include "as/assembler.h"
#include "as/object/symbol_table.h"
#include "lib/base/output.h"
#include "lib/elf/ir_section.h"

#include <errno.h>
#include <gelf.h>

enum { LARGE_PIECE = 32 << 10 };

typedef struct Writer {
    Assembler *as;
    Elf *elf;
    Output *output;
    Buffer *whole; // if not NULL, the file is collected here first
    uint64_t written;
    Buffer section_names;
    uint32_t symbol_table_index;
} Writer;

static _Noreturn void fail(const Writer *writer) {
    fatal("cannot write %s: %s", writer->as->options.output,
          errno ? strerror(errno) : elf_errmsg(-1));
}

static uint32_t add_name(Writer *writer, const char *prefix, const char *name) {
    uint32_t offset = writer->section_names.length;
    put_string(&writer->section_names, prefix);
    put_bytes(&writer->section_names, name, strlen(name) + 1);
    return offset;
}

static bool is_elf32(const Writer *writer) {
    return writer->as->target->elf_class == ELFCLASS32;
}

// Everything is handed over as plain bytes, since this machine's layout is the file's.
static Elf_Scn *add_section(Writer *writer, Elf64_Shdr header, void *contents, size_t size) {
    Elf_Scn *section = elf_newscn(writer->elf);
    Elf_Data *data = section ? elf_newdata(section) : NULL;
    if (is_elf32(writer) && size > UINT32_MAX)
        fatal("the section %s is too large for a 32-bit object",
              writer->section_names.bytes + header.sh_name);
    if (!data || !gelf_update_shdr(section, &header))
        fail(writer);
    data->d_buf = contents;
    data->d_size = size;
    data->d_type = ELF_T_BYTE;
    data->d_align = header.sh_addralign;
    return section;
}

static void add_group(Writer *writer, const Group *group) {
    Buffer words = {0};
    put_little_endian(&words, group->is_comdat ? GRP_COMDAT : 0, sizeof(Elf32_Word));
    for (size_t i = 0; i < group->members.count; i++) {
        const Section *member = group->members.items[i];
        put_little_endian(&words, member->index, sizeof(Elf32_Word));
        if (member->relocations_index)
            put_little_endian(&words, member->relocations_index, sizeof(Elf32_Word));
    }
    Elf64_Shdr header = {.sh_name = add_name(writer, "", ".group"),
                         .sh_type = SHT_GROUP,
                         .sh_link = writer->symbol_table_index,
                         .sh_info = group->signature->index,
                         .sh_addralign = sizeof(Elf32_Word),
                         .sh_entsize = sizeof(Elf32_Word)};
    add_section(writer, header, words.bytes, words.length);
}

// Each field of an entry is as wide as an address.
static void add_relocations(Writer *writer, const Section *section, uint32_t name) {
    bool has_addends = !writer->as->machine->has_addends_in_place;
    size_t word = address_size(writer->as), entry_size = (2 + has_addends) * word;
    size_t size = section->relocations.count * entry_size;
    char *entries = arena_allocate(&writer->as->arena, size + sizeof(Elf64_Rela)), *at = entries;
    for (size_t i = 0; i < section->relocations.count; i++, at += entry_size) {
        const Relocation *relocation = &section->relocations.items[i];
        uint32_t symbol = relocation->symbol ? relocation->symbol->index : 0;
        store64(at, relocation->offset); // what is too much is written over
        store64(at + word, word == sizeof(Elf32_Addr) ? ELF32_R_INFO(symbol, relocation->type)
                                                      : ELF64_R_INFO(symbol, relocation->type));
        store64(at + 2 * word, relocation->addend);
    }
    Elf64_Shdr header = {.sh_name = name,
                         .sh_type = has_addends ? SHT_RELA : SHT_REL,
                         .sh_flags = SHF_INFO_LINK | (section->flags & SHF_GROUP),
                         .sh_link = writer->symbol_table_index,
                         .sh_info = section->index,
                         .sh_addralign = word,
                         .sh_entsize = entry_size};
    add_section(writer, header, entries, size);
}

static uint32_t linked_index(const Writer *writer, const Section *section) {
    const Symbol *symbol = section->linked_to;
    if (!symbol)
        return 0;
    const Section *linked = symbol->kind == SYMBOL_LABEL
                                ? symbol->fragment->section
                                : section_find(writer->as, symbol->name.text);
    if (!linked)
        fatal("the section %s is tied to '%s', which is not defined", section->name,
              symbol->name.text);
    return linked->index;
}

static void add_contents(Writer *writer, const Section *section) {
    // The name ".text" is the end of ".rela.text".
    const char *prefix = !section->relocations_index                 ? ""
                         : writer->as->machine->has_addends_in_place ? ".rel"
                                                                     : ".rela";
    uint32_t name = add_name(writer, prefix, section->name);
    Elf64_Shdr header = {.sh_name = name + strlen(prefix),
                         .sh_type = section->type,
                         .sh_flags = section->flags,
                         .sh_link = linked_index(writer, section),
                         .sh_addralign = section->alignment,
                         .sh_entsize = holds_function_pointers(section) ? address_size(writer->as)
                                                                        : section->entry_size};
    Elf_Scn *added = add_section(writer, header, section->bytes.bytes, section->size);
    if (writer->as->options.compresses_debug && starts_with(section->name, ".debug_") &&
        !(section->flags & SHF_ALLOC) && section->type == SHT_PROGBITS && section->size &&
        elf_compress(added, ELFCOMPRESS_ZLIB, 0) < 0)
        fail(writer);
    if (section->relocations_index)
        add_relocations(writer, section, name);
}

static Elf_Scn *add_strings(Writer *writer, const char *name, const Buffer *strings) {
    Elf64_Shdr header = {
        .sh_name = add_name(writer, "", name), .sh_type = SHT_STRTAB, .sh_addralign = 1};
    return add_section(writer, header, strings->bytes, strings->length);
}

static void *narrowed_symbols(Writer *writer, const SymbolTable *table) {
    Elf32_Sym *entries = ARENA_ARRAY(&writer->as->arena, Elf32_Sym, table->entries.count);
    for (size_t i = 0; i < table->entries.count; i++) {
        const Elf64_Sym *wide = &table->entries.items[i];
        entries[i] = (Elf32_Sym){wide->st_name, wide->st_value, wide->st_size,
                                 wide->st_info, wide->st_other, wide->st_shndx};
    }
    return entries;
}

static void add_symbol_table(Writer *writer, const SymbolTable *table, bool has_many_sections) {
    Elf64_Shdr header = {.sh_name = add_name(writer, "", ".symtab"),
                         .sh_type = SHT_SYMTAB,
                         .sh_link = writer->symbol_table_index + 1 + has_many_sections,
                         .sh_info = table->first_global,
                         .sh_addralign = address_size(writer->as),
                         .sh_entsize = is_elf32(writer) ? sizeof(Elf32_Sym) : sizeof(Elf64_Sym)};
    add_section(writer, header,
                is_elf32(writer) ? narrowed_symbols(writer, table) : table->entries.items,
                table->entries.count * header.sh_entsize);
    if (has_many_sections) {
        header = (Elf64_Shdr){.sh_name = add_name(writer, "", ".symtab_shndx"),
                              .sh_type = SHT_SYMTAB_SHNDX,
                              .sh_link = writer->symbol_table_index,
                              .sh_addralign = sizeof(Elf32_Word),
                              .sh_entsize = sizeof(Elf32_Word)};
        add_section(writer, header, table->section_indices.items,
                    table->section_indices.count * sizeof(Elf32_Word));
    }
    add_strings(writer, ".strtab", &table->names);
}

// Returns the first number that is left.
static uint32_t number_sections(Assembler *as) {
    uint32_t index = 1 + as->sections.groups.count;
    for (size_t i = 0; i < as->sections.all.count; i++) {
        Section *section = as->sections.all.items[i];
        section->index = index++;
        if (section->relocations.count)
            section->relocations_index = index++;
    }
    return index;
}

// A number too large for the file's header is kept in that of the null section.
static void set_file_header(Writer *writer, size_t names_index, bool uses_gnu_extensions) {
    GElf_Ehdr header;
    if (!gelf_getehdr(writer->elf, &header))
        fail(writer);
    header.e_ident[EI_DATA] = ELFDATA2LSB;
    header.e_ident[EI_OSABI] = uses_gnu_extensions ? ELFOSABI_GNU : ELFOSABI_NONE;
    header.e_type = ET_REL;
    header.e_machine = writer->as->target->elf_machine;
    header.e_flags = writer->as->elf_flags;
    header.e_version = EV_CURRENT;
    header.e_shstrndx = names_index < SHN_LORESERVE ? names_index : SHN_XINDEX;
    if (!gelf_update_ehdr(writer->elf, &header) ||
        (names_index >= SHN_LORESERVE &&
         !gelf_update_shdr(elf_getscn(writer->elf, 0), &(GElf_Shdr){.sh_link = names_index})))
        fail(writer);
}

static void describe_file(Writer *writer) {
    Assembler *as = writer->as;
    bool has_many_sections = writer->symbol_table_index > SHN_LORESERVE;
    SymbolTable table = symbol_table_build(as, has_many_sections);

    errno = 0;
    elf_version(EV_CURRENT);
    writer->elf = elf_begin(writer->output->descriptor, ELF_C_WRITE, NULL);
    if (!writer->elf || !gelf_newehdr(writer->elf, as->target->elf_class))
        fail(writer);
    // Otherwise libelf refuses a section whose size is no multiple of its entry size.
    elf_flagelf(writer->elf, ELF_C_SET, ELF_F_PERMISSIVE);
    set_file_header(writer, 0, false); // compression needs the order of bytes

    put_char(&writer->section_names, '\0');
    for (size_t i = 0; i < as->sections.groups.count; i++)
        add_group(writer, as->sections.groups.items[i]);
    for (size_t i = 0; i < as->sections.all.count; i++) {
        add_contents(writer, as->sections.all.items[i]);
        table.uses_gnu_extensions |= (as->sections.all.items[i]->flags & SHF_GNU_RETAIN) != 0;
    }
    add_symbol_table(writer, &table, has_many_sections);
    size_t names_index = elf_ndxscn(add_strings(writer, ".shstrtab", &writer->section_names));
    set_file_header(writer, names_index, table.uses_gnu_extensions);
    if (elf_update(writer->elf, ELF_C_NULL) < 0)
        fail(writer);
}

// Pieces come in the order of their offsets, and zeros fill the gaps.
static void put_piece(Writer *writer, uint64_t offset, const void *bytes, size_t size) {
    Buffer *buffer = writer->whole ? writer->whole : &writer->output->buffer;
    assert(offset >= writer->written);
    for (uint64_t at = writer->written; at < offset; at += LARGE_PIECE)
        put_repeated(buffer, '\0', MIN(offset - at, LARGE_PIECE));
    if (size >= LARGE_PIECE && !writer->whole)
        output_write(writer->output, bytes, size);
    else
        put_bytes(buffer, bytes, size);
    writer->written = offset + size;
}

static GElf_Shdr header_of(const Writer *writer, Elf_Scn *section) {
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header))
        fail(writer);
    return header;
}

// libelf could write the file itself, but it seeks, which a pipe cannot do, and it makes a system
// call for each section.
static void put_file(Writer *writer) {
    Elf *elf = writer->elf;
    bool is_narrow = is_elf32(writer);
    GElf_Ehdr file;
    if (!gelf_getehdr(elf, &file))
        fail(writer);
    put_piece(writer, 0, is_narrow ? (void *)elf32_getehdr(elf) : &file, file.e_ehsize);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header = header_of(writer, section);
        if (header.sh_type != SHT_NOBITS && header.sh_size)
            put_piece(writer, header.sh_offset, elf_getdata(section, NULL)->d_buf, header.sh_size);
    }
    uint64_t offset = file.e_shoff;
    for (Elf_Scn *section = elf_getscn(elf, 0); section; section = elf_nextscn(elf, section)) {
        void *header = is_narrow ? (void *)elf32_getshdr(section) : elf64_getshdr(section);
        put_piece(writer, offset, header, file.e_shentsize);
        offset += file.e_shentsize;
    }
}

// The seal is a hash of the whole file.
static void put_sealed_file(Writer *writer, const Section *ir) {
    Buffer file = {0};
    writer->whole = &file;
    put_file(writer);
    GElf_Shdr header = header_of(writer, elf_getscn(writer->elf, ir->index));
    seal_ir_section(file.bytes, file.length, (Text){file.bytes + header.sh_offset, header.sh_size});
    output_write(writer->output, file.bytes, file.length);
    writer->whole = NULL;
    buffer_free(&file);
}

void object_write(Assembler *as) {
    if (as->options.stack_note != STACK_AS_WRITTEN)
        section_named(as, ".note.GNU-stack")->flags =
            as->options.stack_note == STACK_EXECUTABLE ? SHF_EXECINSTR : 0;
    Writer writer = {as, .output = output_open(as->options.output, OUTPUT_PLAIN),
                     .symbol_table_index = number_sections(as)};
    describe_file(&writer);
    const Section *ir = as->options.seals_ir ? section_find(as, IR_SECTION) : NULL;
    if (ir && ir->type == SHT_PROGBITS)
        put_sealed_file(&writer, ir);
    else
        put_file(&writer);
    output_close(writer.output);
}
