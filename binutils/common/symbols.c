#include "binutils/common/symbols.h"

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

static bool add_version(SymbolTable *table, size_t number, Version version) {
    number &= ~VERSION_HIDDEN;
    while (table->versions.count <= number)
        VECTOR_PUSH(table->versions, (Version){0});
    table->versions.items[number] = version;
    return version.name;
}

// Version records are chained by relative offsets. This copies the one at `offset`, if it is there.
static bool read_record(const Elf_Data *data, uint64_t offset, void *record, size_t size) {
    if (!data || !range_fits(offset, size, data->d_size))
        return false;
    memcpy(record, (const char *)data->d_buf + offset, size);
    return true;
}

static bool load_defined_versions(SymbolTable *table, const Section *section) {
    const Elf_Data *data = section_data(section);
    Text names = object_string_table(table->object, section->header.sh_link);
    GElf_Verdef definition;
    for (uint64_t at = 0;; at += definition.vd_next) {
        GElf_Verdaux own_name;
        if (!read_record(data, at, &definition, sizeof definition) ||
            !read_record(data, at + definition.vd_aux, &own_name, sizeof own_name))
            return false;
        Version version = {.name = string_at(names, own_name.vda_name),
                           .is_base = definition.vd_flags & VER_FLG_BASE};
        if (!add_version(table, definition.vd_ndx, version))
            return false;
        if (!definition.vd_next)
            return true;
    }
}

static bool load_needed_versions(SymbolTable *table, const Section *section) {
    const Elf_Data *data = section_data(section);
    Text names = object_string_table(table->object, section->header.sh_link);
    size_t records_left = section->header.sh_size / sizeof(GElf_Vernaux); // chains might be shared
    GElf_Verneed file;
    for (uint64_t at = 0;; at += file.vn_next) {
        if (!read_record(data, at, &file, sizeof file))
            return false;
        uint64_t need_at = at + file.vn_aux;
        for (size_t i = 0; i < file.vn_cnt; i++) {
            GElf_Vernaux need;
            if (!records_left-- || !read_record(data, need_at, &need, sizeof need))
                return false;
            Version version = {.name = string_at(names, need.vna_name), .is_needed = true};
            if (!add_version(table, need.vna_other, version))
                return false;
            need_at += need.vna_next;
        }
        if (!file.vn_next)
            return true;
    }
}

static bool load_versions(SymbolTable *table) {
    const Object *object = table->object;
    const Section *defined = object_section_of_type(object, SHT_GNU_verdef);
    const Section *needed = object_section_of_type(object, SHT_GNU_verneed);
    if ((defined && defined->header.sh_info && !load_defined_versions(table, defined)) ||
        (needed && needed->header.sh_info && !load_needed_versions(table, needed)))
        return object_error(object, "the tables of symbol versions are damaged");
    return true;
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
