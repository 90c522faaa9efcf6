// What several reports need to know of a file: its segments, its dynamic section and its symbols.
#include "binutils/readelf/subject.h"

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
    strings.length = MIN(strings.length, dynamic_value(subject, DT_STRSZ));
    subject->dynamic_strings = whole_strings(strings);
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
