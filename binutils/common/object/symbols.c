#include "binutils/common/object/symbols.h"

#include <ctype.h>

static bool load_entries(SymbolTable *table) {
    const Object *object = table->object;
    Elf_Data *data = section_data(table->section);
    size_t entry_size = gelf_fsize(object->elf, ELF_T_SYM, 1, EV_CURRENT);
    if (!data || table->section->header.sh_entsize != entry_size)
        return object_error(object, "the symbol table %s is damaged", table->section->name);
    table->count = data->d_size / entry_size;
    table->symbols = data->d_buf;
    if (!object->is_64_bit) {
        table->symbols = table->converted = allocate_zeroed(table->count + 1, sizeof(GElf_Sym));
        for (size_t i = 0; i < table->count; i++)
            gelf_getsym(data, i, &table->converted[i]);
    }
    table->names = object_string_table(object, table->section->header.sh_link);
    for (size_t i = 0; i < table->count; i++)
        if (table->symbols[i].st_name >= table->names.length)
            return object_error(object, "the name of symbol %zu in %s is damaged", i,
                                table->section->name);
    return true;
}

// The array of a section that has one entry for each symbol. Damage is reported, and gives NULL.
static const void *load_side_table(const SymbolTable *table, const Section *section, size_t size) {
    const Elf_Data *data = section_data(section);
    if (data && data->d_size / size >= table->count)
        return data->d_buf;
    object_error(table->object, "%s does not match the symbol table", section->name);
    return NULL;
}

void symbols_add_versions(SymbolTable *table, const VersionRecords *records, bool is_needed) {
    for (size_t i = 0; i < records->count; i++) {
        const VersionRecord *record = &records->items[i];
        size_t number = record->number & ~VERSION_HIDDEN;
        if (record->is_child != is_needed)
            continue;
        while (table->versions.count <= number)
            VECTOR_PUSH(table->versions, (Version){0});
        table->versions.items[number] =
            (Version){record->name, is_needed, !is_needed && record->flags & VER_FLG_BASE};
    }
}

static bool load_versions_of_type(SymbolTable *table, uint32_t type) {
    VersionRecords records;
    bool is_sound =
        version_records_load(&records, table->object, object_section_of_type(table->object, type));
    symbols_add_versions(table, &records, type == SHT_GNU_verneed);
    VECTOR_FREE(records);
    return is_sound;
}

static bool load_versions(SymbolTable *table) {
    return load_versions_of_type(table, SHT_GNU_verdef) &&
           load_versions_of_type(table, SHT_GNU_verneed);
}

static bool load_side_tables(SymbolTable *table) {
    const Object *object = table->object;
    for (size_t i = 1; i < object->section_count; i++) {
        const Section *section = &object->sections[i];
        if (!table->count || object_section(object, section->header.sh_link) != table->section)
            continue;
        if (section->header.sh_type == SHT_SYMTAB_SHNDX) {
            table->large_indexes = load_side_table(table, section, sizeof(Elf32_Word));
            if (!table->large_indexes)
                return false;
        } else if (section->header.sh_type == SHT_GNU_versym) {
            table->version_numbers = load_side_table(table, section, sizeof(GElf_Versym));
            if (!table->version_numbers)
                return false;
        }
    }
    return !table->version_numbers || load_versions(table);
}

bool symbols_load(SymbolTable *table, const Object *object, const Section *section) {
    *table = (SymbolTable){.object = object, .section = section};
    if (!section || (load_entries(table) && load_side_tables(table)))
        return true;
    symbols_free(table);
    return false;
}

void symbols_free(SymbolTable *table) {
    free(table->converted);
    VECTOR_FREE(table->versions);
    *table = (SymbolTable){.object = table->object};
}

const Section *best_symbol_section(const Object *object) {
    return object->symbols ? object->symbols : object_section_of_type(object, SHT_DYNSYM);
}

static char section_letter(const Section *section) {
    uint64_t flags = section->header.sh_flags;
    if (flags & SHF_EXECINSTR)
        return 't';
    if (section->header.sh_type == SHT_NOBITS)
        return 'b';
    if (flags & SHF_ALLOC)
        return flags & SHF_WRITE ? 'd' : 'r';
    if (section_is_debugging(section))
        return 'N';
    return flags & SHF_WRITE ? '?' : 'n';
}

char symbol_letter(const SymbolTable *table, size_t index) {
    const GElf_Sym *symbol = &table->symbols[index];
    int binding = GELF_ST_BIND(symbol->st_info), type = GELF_ST_TYPE(symbol->st_info);
    bool is_object = type == STT_OBJECT || type == STT_COMMON;
    if (symbol_is_common(table, index))
        return 'C';
    if (symbol->st_shndx == SHN_UNDEF)
        return binding != STB_WEAK ? 'U' : is_object ? 'v' : 'w';
    if (type == STT_GNU_IFUNC)
        return 'i';
    switch (binding) {
    case STB_WEAK: return is_object ? 'V' : 'W';
    case STB_GNU_UNIQUE: return 'u';
    case STB_LOCAL:
    case STB_GLOBAL: break;
    default: return '?';
    }
    const Section *section = symbol_home(table, index);
    char letter = section ? section_letter(section) : 'a';
    return binding == STB_GLOBAL ? toupper(letter) : letter;
}
