// What several reports need to know of a file: its segments, its dynamic section and its symbols.
#include "binutils/readelf/readelf.h"

#include "lib/base/output.h"

Text segment_bytes(const Subject *subject, const GElf_Phdr *segment) {
    const Object *object = subject->object;
    if (range_fits(segment->p_offset, segment->p_filesz, object->size))
        return (Text){object->bytes + segment->p_offset, segment->p_filesz};
    if (segment->p_filesz)
        object_error(object, "segment %td runs past the end of the file",
                     segment - subject->segments);
    return (Text){object->bytes, 0};
}

Text bytes_at_address(const Subject *subject, uint64_t address) {
    const Object *object = subject->object;
    for (size_t i = 0; i < subject->segment_count; i++) {
        const GElf_Phdr *segment = &subject->segments[i];
        uint64_t skip = address - segment->p_vaddr, offset = segment->p_offset + skip;
        if (segment->p_type == PT_LOAD && skip < segment->p_filesz && offset < object->size)
            return (Text){object->bytes + offset,
                          MIN(segment->p_filesz - skip, object->size - offset)};
    }
    return (Text){object->bytes, 0};
}

uint64_t dynamic_value(const Subject *subject, int64_t tag) {
    for (size_t i = 0; i < subject->dynamic.count; i++)
        if (subject->dynamic.items[i].d_tag == tag)
            return subject->dynamic.items[i].d_un.d_val;
    return 0;
}

// In a separate file of debugging information the segment is there, but the section is empty.
static void load_dynamic_section(Subject *subject, const GElf_Phdr *segment) {
    const Object *object = subject->object;
    const Section *section = object_section_named(object, ".dynamic");
    Text bytes = section ? section_bytes(object, section) : segment_bytes(subject, segment);
    subject->dynamic_offset = section ? section->header.sh_offset : segment->p_offset;
    subject->dynamic = dynamic_entries(object, bytes);
    Text strings = bytes_at_address(subject, dynamic_value(subject, DT_STRTAB));
    const char *last =
        memrchr(strings.bytes, '\0', MIN(strings.length, dynamic_value(subject, DT_STRSZ)));
    subject->dynamic_strings = (Text){strings.bytes, last ? last + 1 - strings.bytes : 0};
}

void subject_open(Subject *subject, const Settings *settings, const Object *object) {
    *subject = (Subject){.settings = settings,
                         .out = standard_output(),
                         .object = object,
                         .address_digits = object->is_64_bit ? 16 : 8,
                         .symbols = {.object = object}};
    if (!object_read_segments(object, &subject->segments, &subject->segment_count))
        subject->segment_count = 0;
    for (size_t i = 0; i < subject->segment_count && !subject->dynamic.count; i++)
        if (subject->segments[i].p_type == PT_DYNAMIC)
            load_dynamic_section(subject, &subject->segments[i]);
}

void subject_close(Subject *subject) {
    free(subject->segments);
    VECTOR_FREE(subject->dynamic);
    symbols_free(&subject->symbols);
}

const SymbolTable *subject_symbols(Subject *subject, const Section *section) {
    if (section && section->header.sh_type != SHT_SYMTAB && section->header.sh_type != SHT_DYNSYM)
        section = NULL;
    if (subject->symbols.section != section) {
        symbols_free(&subject->symbols);
        symbols_load(&subject->symbols, subject->object, section);
        subject->symbols.section = section;
    }
    return &subject->symbols;
}

Elf_Data *data_at_address(const Subject *subject, uint64_t address, uint64_t size, Elf_Type type) {
    const Object *object = subject->object;
    Text bytes = bytes_at_address(subject, address);
    Elf_Data *data = bytes.length ? elf_getdata_rawchunk(object->elf, bytes.bytes - object->bytes,
                                                         MIN(size, bytes.length), type)
                                  : NULL;
    if (!data)
        object_error(object,
                     "the dynamic section names the address %#" PRIx64 ", which is not in the file",
                     address);
    return data;
}

static void load_dynamic_versions(const Subject *subject, SymbolTable *table, bool is_needed) {
    uint64_t address = dynamic_value(subject, is_needed ? DT_VERNEED : DT_VERDEF);
    if (!address)
        return;
    VersionRecords records;
    Elf_Data *data =
        data_at_address(subject, address, UINT64_MAX, is_needed ? ELF_T_VNEED : ELF_T_VDEF);
    if (!version_records_read(&records, data, table->names))
        object_error(subject->object, "the symbol versions are damaged");
    symbols_add_versions(table, &records, is_needed);
    VECTOR_FREE(records);
}

void load_dynamic_symbols(const Subject *subject, SymbolTable *table) {
    const Object *object = subject->object;
    *table = (SymbolTable){.object = object, .names = subject->dynamic_strings};
    size_t count = count_hashed_symbols(subject),
           size = gelf_fsize(object->elf, ELF_T_SYM, 1, EV_CURRENT);
    Elf_Data *data =
        count ? data_at_address(subject, dynamic_value(subject, DT_SYMTAB), count * size, ELF_T_SYM)
              : NULL;
    if (!data)
        return;
    table->symbols = table->converted = allocate_zeroed(data->d_size / size + 1, sizeof(GElf_Sym));
    while (gelf_getsym(data, table->count, &table->converted[table->count]) &&
           table->symbols[table->count].st_name < table->names.length)
        table->count++;
    if (table->count != count)
        object_error(object, "the dynamic symbols are damaged");
    uint64_t numbers = dynamic_value(subject, DT_VERSYM);
    data =
        numbers ? data_at_address(subject, numbers, count * sizeof(GElf_Versym), ELF_T_HALF) : NULL;
    if (data && data->d_size == count * sizeof(GElf_Versym)) {
        table->version_numbers = data->d_buf;
        load_dynamic_versions(subject, table, false);
        load_dynamic_versions(subject, table, true);
    }
}
