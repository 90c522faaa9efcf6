#include "binutils/common/dwarf/file.h"

#include "lib/base/output.h"

const char *short_section_name(const Section *section) {
    if (starts_with(section->name, ".debug_") || starts_with(section->name, ".zdebug_"))
        return strchr(section->name, '_') + 1;
    return NULL;
}

void dwarf_file_open(DwarfFile *file, const Object *object, const DwarfRequest *request) {
    *file = (DwarfFile){.input = {.is_big_endian = object->is_big_endian},
                        .object = object,
                        .request = request,
                        .out = standard_output(),
                        .relocations = relocations_by_target(object),
                        .contents = allocate_zeroed(object->section_count + 1, sizeof(Contents))};
    bool is_relocatable = object->header.e_type == ET_REL;
    symbols_load(&file->symbols, object,
                 is_relocatable ? object_section_of_type(object, SHT_SYMTAB) : NULL);
    for (size_t i = object->section_count; i-- > 1;) { // backwards, so the first of a name wins
        const Section *section = &object->sections[i];
        if (short_section_name(section))
            map_put(&file->by_name, text_of(short_section_name(section)), (void *)section);
    }
}

void dwarf_file_close(DwarfFile *file) {
    for (size_t i = 0; i < file->object->section_count; i++)
        contents_free(&file->contents[i]);
    free(file->contents);
    free(file->relocations);
    map_free(&file->by_name);
    symbols_free(&file->symbols);
}

Reader reader_of(DwarfFile *file, Text text) {
    return reader_over(&file->input, text);
}

Reader section_reader(DwarfFile *file, const Section *section) {
    size_t index = section - file->object->sections;
    Contents *contents = &file->contents[index];
    if (!contents->text.bytes && contents_load(contents, file->object, section) &&
        file->relocations[index] && file->object->header.e_type == ET_REL && !file->is_relocated)
        contents_relocate(contents, &file->symbols, file->relocations[index]);
    return reader_of(file, contents->text);
}

Reader named_reader(DwarfFile *file, const char *name) {
    char full[32];
    assert(strlen(name) + sizeof ".dwo" <= sizeof full);
    stpcpy(stpcpy(full, name), file->is_split ? ".dwo" : "");
    const Section *section = map_get(&file->by_name, text_of(full));
    return section ? section_reader(file, section) : reader_of(file, text_of(""));
}

void put_section_heading(DwarfFile *file, const Section *section) {
    put_string(file->out, "Contents of the ");
    put_name(file->out, section->name);
    put_string(file->out, " section");
    end_section_heading(file);
}

void end_section_heading(DwarfFile *file) {
    if (file->origin) {
        put_string(file->out, " (loaded from ");
        put_name(file->out, file->origin);
        put_char(file->out, ')');
    }
    put_string(file->out, ":\n\n");
}

bool reader_exceed(Reader *reader, Limit limit) {
    file_of(reader)->passed = limit;
    return reader_fail(reader);
}

void put_dwarf_digits(Buffer *out, uint64_t address, unsigned size) {
    size = MIN(MAX(size, 1), sizeof address);
    put_hex(out, address & UINT64_MAX >> (64 - 8 * size), 2 * size);
}

void put_dwarf_address(Buffer *out, uint64_t address, unsigned size) {
    put_dwarf_digits(out, address, size);
    put_char(out, ' ');
}

void put_alternate_hex(Buffer *out, uint64_t value) {
    if (value)
        put_string(out, "0x");
    put_hex(out, value, 1);
}
