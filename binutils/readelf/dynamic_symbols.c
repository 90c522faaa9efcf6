#include "binutils/readelf/dynamic_symbols.h"

// `tag` is DT_VERDEF or DT_VERNEED.
static void load_versions(const Subject *subject, SymbolTable *table, int64_t tag) {
    uint64_t address = dynamic_value(subject, tag);
    if (!address)
        return;
    bool is_needed = tag == DT_VERNEED;
    VersionRecords records;
    Elf_Data *data =
        data_at_address(subject, address, UINT64_MAX, is_needed ? ELF_T_VNEED : ELF_T_VDEF);
    if (!version_records_read(&records, data, table->names))
        object_error(subject->object, "the symbol versions are damaged");
    symbols_add_versions(table, &records, is_needed);
    VECTOR_FREE(records);
}

static void load_version_numbers(const Subject *subject, SymbolTable *table, size_t count) {
    uint64_t address = dynamic_value(subject, DT_VERSYM), size = count * sizeof(GElf_Versym);
    Elf_Data *data = address ? data_at_address(subject, address, size, ELF_T_HALF) : NULL;
    if (!data || data->d_size != size)
        return;
    table->version_numbers = data->d_buf;
    load_versions(subject, table, DT_VERDEF);
    load_versions(subject, table, DT_VERNEED);
}

void load_dynamic_symbols(const Subject *subject, SymbolTable *table) {
    const Object *object = subject->object;
    *table = (SymbolTable){.object = object, .names = subject->dynamic_strings};
    size_t count = count_hashed_symbols(subject);
    size_t size = gelf_fsize(object->elf, ELF_T_SYM, 1, EV_CURRENT);
    uint64_t address = dynamic_value(subject, DT_SYMTAB);
    Elf_Data *data = count ? data_at_address(subject, address, count * size, ELF_T_SYM) : NULL;
    if (!data)
        return;
    table->symbols = table->converted = allocate_zeroed(data->d_size / size + 1, sizeof(GElf_Sym));
    while (gelf_getsym(data, table->count, &table->converted[table->count]) &&
           table->symbols[table->count].st_name < table->names.length)
        table->count++;
    if (table->count != count)
        object_error(object, "the dynamic symbols are damaged");
    load_version_numbers(subject, table, count);
}
