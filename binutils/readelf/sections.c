// The reports -S, -t and -g: the section headers, and the groups of sections.
#include "binutils/common/object/contents.h"
#include "binutils/readelf/columns.h"
#include "binutils/readelf/reports.h"
#include "binutils/readelf/section_flags.h"
#include "lib/elf/compression.h"

#include <stdio.h>

enum { NAME_WIDTH = 17, TYPE_WIDTH = 15, TYPE_ROOM = 32 };

static const Named types[] = {
    {SHT_PROGBITS, "PROGBITS"},
    {SHT_RELA, "RELA"},
    {SHT_GROUP, "GROUP"},
    {SHT_NULL, "NULL"},
    {SHT_SYMTAB, "SYMTAB"},
    {SHT_STRTAB, "STRTAB"},
    {SHT_HASH, "HASH"},
    {SHT_DYNAMIC, "DYNAMIC"},
    {SHT_NOTE, "NOTE"},
    {SHT_NOBITS, "NOBITS"},
    {SHT_REL, "REL"},
    {SHT_SHLIB, "SHLIB"},
    {SHT_DYNSYM, "DYNSYM"},
    {SHT_INIT_ARRAY, "INIT_ARRAY"},
    {SHT_FINI_ARRAY, "FINI_ARRAY"},
    {SHT_PREINIT_ARRAY, "PREINIT_ARRAY"},
    {SHT_SYMTAB_SHNDX, "SYMTAB SECTION INDICES"},
    {SHT_RELR, "RELR"},
    {SHT_GNU_ATTRIBUTES, "GNU_ATTRIBUTES"},
    {SHT_GNU_HASH, "GNU_HASH"},
    {SHT_GNU_LIBLIST, "GNU_LIBLIST"},
    {SHT_GNU_verdef, "VERDEF"},
    {SHT_GNU_verneed, "VERNEED"},
    {SHT_GNU_versym, "VERSYM"},
};

static const MachineNamed processor_types[] = {
    {EM_X86_64, {SHT_X86_64_UNWIND, "X86_64_UNWIND"}},
    {EM_ARM, {SHT_ARM_EXIDX, "ARM_EXIDX"}},
    {EM_ARM, {SHT_ARM_ATTRIBUTES, "ARM_ATTRIBUTES"}},
    {EM_RISCV, {SHT_LOPROC + 3, "RISCV_ATTRIBUTES"}},
    {EM_MIPS, {SHT_MIPS_REGINFO, "MIPS_REGINFO"}},
    {EM_MIPS, {SHT_MIPS_OPTIONS, "MIPS_OPTIONS"}},
    {EM_MIPS, {SHT_MIPS_DWARF, "MIPS_DWARF"}},
    {EM_MIPS, {SHT_LOPROC + 0x2a, "MIPS_ABIFLAGS"}},
};

static const char *type_name(unsigned machine, uint32_t type, char room[TYPE_ROOM]) {
    const char *name = NAME_IN(types, type);
    if (!name)
        name = MACHINE_NAME_IN(processor_types, machine, type);
    if (name)
        return name;
    uint32_t base = type >= SHT_LOUSER ? SHT_LOUSER : type >= SHT_LOPROC ? SHT_LOPROC : SHT_LOOS;
    const char *range = base == SHT_LOUSER ? "LOUSER" : base == SHT_LOPROC ? "LOPROC" : "LOOS";
    if (type >= base)
        snprintf(room, TYPE_ROOM, "%s+%#x", range, type - base);
    else
        snprintf(room, TYPE_ROOM, "%08x: <unknown>", type);
    return room;
}

static void put_hex_cell(Buffer *out, uint64_t value, int digits) {
    put_char(out, ' ');
    put_hex(out, value, digits);
}

static void put_decimal_cell(Buffer *out, uint64_t value, int width) {
    put_char(out, ' ');
    put_decimal(out, value, width);
}

static void put_numbers_on_one_line(const Subject *subject, const GElf_Shdr *header) {
    Buffer *out = subject->out;
    put_hex_cell(out, header->sh_addr, subject->address_digits);
    put_hex_cell(out, header->sh_offset, 6);
    put_hex_cell(out, header->sh_size, 6);
    put_hex_cell(out, header->sh_entsize, 2);
    put_char(out, ' ');
    if (!subject->settings->section_details)
        put_flag_letters(subject, header->sh_flags);
    put_decimal_cell(out, header->sh_link, 2);
    put_decimal_cell(out, header->sh_info, 3);
    put_decimal_cell(out, header->sh_addralign, 2);
}

static void put_numbers_on_two_lines(const Subject *subject, const GElf_Shdr *header) {
    Buffer *out = subject->out;
    if (subject->settings->section_details) {
        put_format(out,
                   "  %016" PRIx64 "  %016" PRIx64 "  %u\n       %016" PRIx64 " %016" PRIx64
                   "  %-16u  %" PRIu64,
                   header->sh_addr, header->sh_offset, header->sh_link, header->sh_size,
                   header->sh_entsize, header->sh_info, header->sh_addralign);
        return;
    }
    put_format(out, "  %016" PRIx64 "  %08" PRIx64 "\n       %016" PRIx64 "  %016" PRIx64 " ",
               header->sh_addr, header->sh_offset, header->sh_size, header->sh_entsize);
    put_flag_letters(subject, header->sh_flags);
    put_format(out, "      %2u   %3u     %" PRIu64, header->sh_link, header->sh_info,
               header->sh_addralign);
}

static void print_compression(const Subject *subject, const Section *section) {
    Compression compression = section_compression(subject->object, section);
    if (is_known_compression(compression.type))
        put_format(subject->out, "       %s, ", compression.type == METHOD_ZLIB ? "ZLIB" : "ZSTD");
    else
        put_format(subject->out, "       [<unknown>: 0x%x], ", compression.type);
    put_format(subject->out, "%0*" PRIx64 ", %" PRIu64 "\n", subject->address_digits,
               compression.size, compression.alignment);
}

static void print_section_header(const Subject *subject, size_t index) {
    Buffer *out = subject->out;
    const Settings *settings = subject->settings;
    const Section *section = &subject->object->sections[index];
    const char *name = subject->object->section_names_index ? section->name : "<no-strings>";
    put_string(out, "  [");
    put_decimal(out, index, 2);
    put_string(out, "] ");
    if (settings->section_details) {
        put_section_name(out, name);
        put_string(out, "\n      ");
    } else {
        put_fitted_name(subject, name, -NAME_WIDTH);
    }
    char room[TYPE_ROOM];
    Text type =
        text_of(type_name(subject->object->header.e_machine, section->header.sh_type, room));
    put_char(out, ' ');
    put_bytes(out, type.bytes, settings->wide ? type.length : MIN(type.length, TYPE_WIDTH));
    put_repeated(out, ' ', TYPE_WIDTH - MIN(type.length, TYPE_WIDTH));
    if (settings->wide || !subject->object->is_64_bit)
        put_numbers_on_one_line(subject, &section->header);
    else
        put_numbers_on_two_lines(subject, &section->header);
    put_char(out, '\n');
    if (settings->section_details)
        put_flag_words(subject, section->header.sh_flags);
    if (settings->section_details && section->header.sh_flags & SHF_COMPRESSED)
        print_compression(subject, section);
}

static void print_column_titles(const Subject *subject) {
    Buffer *out = subject->out;
    bool is_detailed = subject->settings->section_details, is_64_bit = subject->object->is_64_bit;
    put_string(out, is_detailed ? "  [Nr] Name\n       " : "  [Nr] Name              ");
    if (!is_64_bit || subject->settings->wide)
        put_format(out, "Type            %-*s Off    Size   ES %s Lk Inf Al\n",
                   subject->address_digits, is_64_bit ? "Address" : "Addr",
                   is_detailed ? " " : "Flg");
    else if (is_detailed)
        put_string(out, "Type              Address          Offset            Link\n"
                        "       Size              EntSize          Info              Align\n");
    else
        put_string(out, "Type             Address           Offset\n"
                        "       Size              EntSize          Flags  Link  Info  Align\n");
    put_string(out, is_detailed ? "       Flags\n" : "");
}

void print_section_headers(const Subject *subject) {
    Buffer *out = subject->out;
    const Object *object = subject->object;
    bool is_one = object->section_count == 1;
    if (!object->section_count) {
        put_string(out, object->header.e_shoff ? "" : "\nThere are no sections in this file.\n");
        return;
    }
    if (!subject->settings->file_header)
        put_format(out, "There %s %zu section header%s, starting at offset %#" PRIx64 ":\n",
                   is_one ? "is" : "are", object->section_count, is_one ? "" : "s",
                   object->header.e_shoff);
    put_string(out, is_one ? "\nSection Header:\n" : "\nSection Headers:\n");
    print_column_titles(subject);
    for (size_t i = 0; i < object->section_count; i++)
        print_section_header(subject, i);
    if (!subject->settings->section_details)
        print_flag_key(out, object);
}

// ---- The report -g: the groups of sections that a linker keeps or drops together

// A group is a word of flags and then the index of each member. A symbol's name identifies it.
static void print_group(Subject *subject, const Section *group) {
    Buffer *out = subject->out;
    const Object *object = subject->object;
    const SymbolTable *symbols =
        subject_symbols(subject, object_section(object, group->header.sh_link));
    Text words = section_bytes(object, group);
    size_t count = words.length / sizeof(Elf32_Word);
    if (!count || group->header.sh_info >= symbols->count) {
        object_error(object, "the group in section %td is damaged", group - object->sections);
        return;
    }
    bool is_comdat = object_load(object, words.bytes, sizeof(Elf32_Word)) & GRP_COMDAT;
    put_format(out, "\n%sgroup section [%5td] `", is_comdat ? "COMDAT " : "",
               group - object->sections);
    put_section_name(out, group->name);
    put_string(out, "' [");
    put_name(out, symbol_name(symbols, group->header.sh_info));
    put_format(out, "] contains %zu sections:\n   [Index]    Name\n", count - 1);
    for (size_t i = 1; i < count; i++) {
        size_t index =
            object_load(object, words.bytes + i * sizeof(Elf32_Word), sizeof(Elf32_Word));
        if (index >= object->section_count) {
            object_error(object, "the group in section %td has a member that does not exist",
                         group - object->sections);
            return;
        }
        put_format(out, "   [%5zu]   ", index);
        put_section_name(out, object->sections[index].name);
        put_char(out, '\n');
    }
}

void print_groups(Subject *subject) {
    const Object *object = subject->object;
    if (!object_section_of_type(object, SHT_GROUP))
        put_string(subject->out, "\nThere are no section groups in this file.\n");
    for (size_t i = 1; i < object->section_count; i++)
        if (object->sections[i].header.sh_type == SHT_GROUP)
            print_group(subject, &object->sections[i]);
}
