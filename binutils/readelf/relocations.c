// The report -r: the places that the linker or the dynamic linker must patch.
#include "lib/elf/relocations/relocations.h"
#include "binutils/readelf/columns.h"
#include "binutils/readelf/dynamic_symbols.h"
#include "binutils/readelf/reports.h"

enum { NAME_WIDTH = 22, TYPE_WIDTH = 17, WIDE_TYPE_WIDTH = 22 };

typedef struct Table {
    const Subject *subject;
    const SymbolTable *symbols;
    bool has_addends;
} Table;

static void print_titles(const Table *table) {
    static const char *const titles[2][2] = {
        {" Offset     Info    Type            Sym.Value  Sym. Name",
         " Offset     Info    Type                Sym. Value  Symbol's Name"},
        {"  Offset          Info           Type           Sym. Value    Sym. Name",
         "    Offset             Info             Type               Symbol's Value  Symbol's Name"}};
    const Subject *subject = table->subject;
    put_string(subject->out, titles[subject->object->is_64_bit][subject->settings->wide]);
    put_string(subject->out, table->has_addends ? " + Addend\n" : "\n");
}

static void put_type(const Subject *subject, uint32_t type) {
    const RelocationType *known = any_relocation_type(subject->object->header.e_machine, type);
    const char *name = known ? known->name : NULL;
    if (!name)
        put_format(subject->out, "unrecognized: %-7x", type);
    else if (subject->settings->wide)
        put_left(subject->out, name, WIDE_TYPE_WIDTH);
    else if (strlen(name) > TYPE_WIDTH)
        put_bytes(subject->out, name, TYPE_WIDTH);
    else
        put_left(subject->out, name, TYPE_WIDTH);
}

static size_t put_versioned_name(const Table *table, size_t index, int width) {
    const SymbolTable *symbols = table->symbols;
    const GElf_Sym *symbol = &symbols->symbols[index];
    bool is_nameless = !symbol->st_name && GELF_ST_TYPE(symbol->st_info) != STT_SECTION;
    size_t used = put_fitted_name(table->subject,
                                  is_nameless ? "<null>" : symbol_name(symbols, index), width);
    const Version *version = symbol_shown_version(symbols, index);
    if (version) {
        put_string(table->subject->out, symbol_version_mark(symbols, index));
        put_name(table->subject->out, version->name);
    }
    return used;
}

static void put_symbol(const Table *table, size_t index) {
    const Subject *subject = table->subject;
    Buffer *out = subject->out;
    const GElf_Sym *symbol = &table->symbols->symbols[index];
    put_char(out, ' ');
    if (GELF_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC) { // its value comes from calling it
        size_t width = subject->object->is_64_bit ? 14 : 8;
        size_t used = put_versioned_name(table, index, width);
        put_left(out, "() ", width + 3 - MIN(used, width));
    } else {
        put_hex(out, symbol->st_value, subject->address_digits);
        put_left(out, "", subject->object->is_64_bit ? 1 : 3);
    }
    put_versioned_name(table, index, NAME_WIDTH);
}

static bool print_relocation(const Table *table, const GElf_Rela *entry) {
    const Subject *subject = table->subject;
    Buffer *out = subject->out;
    bool is_64_bit = subject->object->is_64_bit, is_negative = entry->r_addend < 0;
    size_t symbol = GELF_R_SYM(entry->r_info);
    uint32_t type = GELF_R_TYPE(entry->r_info);
    if (symbol && symbol >= table->symbols->count)
        return object_error(subject->object, "a relocation names symbol %zu, which does not exist",
                            symbol);
    int digits = !is_64_bit ? 8 : subject->settings->wide ? 16 : 12;
    char *at = write_hex(buffer_reserve(out, 3 * NUMBER_ROOM), entry->r_offset, digits);
    at = write_hex(mempcpy(at, "  ", 2), is_64_bit ? entry->r_info : ELF32_R_INFO(symbol, type),
                   digits);
    *at++ = ' ';
    buffer_commit(out, at);
    put_type(subject, type);
    if (symbol)
        put_symbol(table, symbol);
    if (table->has_addends) {
        if (symbol)
            put_bytes(out, is_negative ? " - " : " + ", 3);
        else
            put_right(out, is_negative ? "-" : "", subject->address_digits + 4 + is_negative);
        put_hex(out, is_negative ? -(uint64_t)entry->r_addend : (uint64_t)entry->r_addend, 1);
    }
    put_char(out, '\n');
    return true;
}

static void print_table(const Subject *subject, const SymbolTable *symbols, Elf_Data *data) {
    Table table = {subject, symbols, .has_addends = data && data->d_type == ELF_T_RELA};
    print_titles(&table);
    GElf_Rela entry;
    for (size_t i = 0; relocation_at(data, i, &entry) && print_relocation(&table, &entry); i++)
        continue;
}

// Relative relocations can be packed: an even word is a place, and an odd one is a bitmap of the
// words after that. Returns how many places there are.
static size_t walk_packed(const Subject *subject, Text bytes, bool prints) {
    size_t word = object_word_size(subject->object), count = 0;
    uint64_t next = 0;
    for (size_t at = 0; at + word <= bytes.length; at += word) {
        uint64_t entry = object_load(subject->object, bytes.bytes + at, word);
        bool is_bitmap = entry & 1;
        uint64_t place = is_bitmap ? next : entry;
        next = place + word * (is_bitmap ? 8 * word - 1 : 1);
        for (uint64_t bits = is_bitmap ? entry >> 1 : 1; bits; bits >>= 1, place += word) {
            count += bits & 1;
            if (bits & 1 && prints)
                put_format(subject->out, "%0*" PRIx64 "\n", subject->address_digits, place);
        }
    }
    return count;
}

static void print_packed(const Subject *subject, Text bytes) {
    size_t count = walk_packed(subject, bytes, false);
    put_format(subject->out, "  %zu offset%s\n", count, count == 1 ? "" : "s");
    walk_packed(subject, bytes, true);
}

static void print_section(Subject *subject, const Section *section) {
    Buffer *out = subject->out;
    const Object *object = subject->object;
    const GElf_Shdr *header = &section->header;
    size_t words = header->sh_type == SHT_RELA ? 3 : header->sh_type == SHT_REL ? 2 : 1;
    put_string(out, "\nRelocation section '");
    put_section_name(out, section->name);
    put_string(out, "' at offset 0x");
    put_hex(out, header->sh_offset, 1);
    put_string(out, " contains ");
    put_entry_count(out, header->sh_size / (words * object_word_size(object)));
    put_string(out, ":\n");
    if (header->sh_type == SHT_RELR)
        print_packed(subject, section_bytes(object, section));
    else if (section_data(section))
        print_table(subject, subject_symbols(subject, object_section(object, header->sh_link)),
                    section_data(section));
    else
        object_error(object, "the relocations in %s are damaged", section->name);
}

static const struct {
    char name[5];
    int address_tag, size_tag;
} dynamic_tables[] = {
    {"REL", DT_REL, DT_RELSZ},
    {"RELA", DT_RELA, DT_RELASZ},
    {"RELR", DT_RELR, DT_RELRSZ},
    {"PLT", DT_JMPREL, DT_PLTRELSZ},
};

static bool has_dynamic_tables(const Subject *subject) {
    for (size_t i = 0; i < COUNT_OF(dynamic_tables); i++)
        if (dynamic_value(subject, dynamic_tables[i].size_tag))
            return true;
    return false;
}

static void print_dynamic_tables(const Subject *subject) {
    SymbolTable symbols;
    load_dynamic_symbols(subject, &symbols);
    for (size_t i = 0; i < COUNT_OF(dynamic_tables); i++) {
        uint64_t kind = dynamic_tables[i].address_tag, address = dynamic_value(subject, kind);
        uint64_t size = dynamic_value(subject, dynamic_tables[i].size_tag);
        if (!size)
            continue;
        put_format(subject->out,
                   "\n'%s' relocation section at offset %#" PRIx64 " contains %" PRIu64 " bytes:\n",
                   dynamic_tables[i].name, address, size);
        if (kind == DT_JMPREL)
            kind = dynamic_value(subject, DT_PLTREL);
        Text bytes = bytes_at_address(subject, address);
        if (kind == DT_RELR)
            print_packed(subject, (Text){bytes.bytes, MIN(bytes.length, size)});
        else
            print_table(
                subject, &symbols,
                data_at_address(subject, address, size, kind == DT_RELA ? ELF_T_RELA : ELF_T_REL));
    }
    symbols_free(&symbols);
}

void print_relocations(Subject *subject) {
    const Object *object = subject->object;
    if (subject->settings->uses_dynamic) {
        if (has_dynamic_tables(subject))
            print_dynamic_tables(subject);
        else
            put_string(subject->out, "\nThere are no dynamic relocations in this file.\n");
        return;
    }
    bool has_any = false;
    for (size_t i = 1; i < object->section_count; i++) {
        const GElf_Shdr *header = &object->sections[i].header;
        if (header->sh_size && (header->sh_type == SHT_RELA || header->sh_type == SHT_REL ||
                                header->sh_type == SHT_RELR)) {
            print_section(subject, &object->sections[i]);
            has_any = true;
        }
    }
    if (!has_any && has_dynamic_tables(subject))
        put_string(subject->out,
                   "\nThere are no static relocations in this file.\n"
                   "To see the dynamic relocations add --use-dynamic to the command line.\n");
    else if (!has_any)
        put_string(subject->out, "\nThere are no relocations in this file.\n");
}
