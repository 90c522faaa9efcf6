#include "binutils/common/dwarf/reader.h"

#include "lib/base/output.h"

#define LONG_FORMAT_MARK UINT32_MAX

// Each byte of a LEB128 number has seven bits of it, lowest first, and one that says more follow.
enum { LEB_BITS = 7, LEB_SIGN = 0x40, LEB_CONTINUES = 0x80 };

const char *short_section_name(const Section *section) {
    if (starts_with(section->name, ".debug_") || starts_with(section->name, ".zdebug_"))
        return strchr(section->name, '_') + 1;
    return NULL;
}

void dwarf_file_open(DwarfFile *file, const Object *object, const DwarfRequest *request) {
    *file = (DwarfFile){.object = object,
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
    const uint8_t *bytes = (const uint8_t *)text.bytes;
    return (Reader){file, bytes, bytes, bytes + text.length};
}

Reader section_reader(DwarfFile *file, const Section *section) {
    size_t index = section - file->object->sections;
    Contents *contents = &file->contents[index];
    if (!contents->text.bytes && contents_load(contents, file->object, section) &&
        file->relocations[index] && file->object->header.e_type == ET_REL)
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

bool reader_fail(Reader *reader) {
    reader->file->is_damaged = true;
    reader->at = reader->end;
    return false;
}

bool reader_exceed(Reader *reader, Limit limit) {
    reader->file->passed = limit;
    return reader_fail(reader);
}

static bool has_room(Reader *reader, uint64_t size) {
    return LIKELY(size <= (uint64_t)(reader->end - reader->at)) || reader_fail(reader);
}

Reader reader_at(Reader reader, uint64_t offset) {
    reader.at = reader.start;
    if (has_room(&reader, offset))
        reader.at += offset;
    return reader;
}

Reader read_part(Reader *reader, uint64_t size) {
    if (!has_room(reader, size))
        return *reader;
    reader->at += size;
    return (Reader){reader->file, reader->start, reader->at - size, reader->at};
}

Reader read_table(Reader *reader, unsigned *offset_size) {
    uint64_t length = read_fixed(reader, 4);
    *offset_size = length == LONG_FORMAT_MARK ? 8 : 4;
    return read_part(reader, length == LONG_FORMAT_MARK ? read_fixed(reader, 8) : length);
}

uint64_t read_fixed(Reader *reader, unsigned size) {
    if (size < 1 || size > sizeof(uint64_t))
        return reader_fail(reader);
    if (!has_room(reader, size))
        return 0;
    reader->at += size;
    return object_load(reader->file->object, reader->at - size, size);
}

int64_t read_fixed_signed(Reader *reader, unsigned size) {
    unsigned spare_bits = (64 - 8 * size) % 64;
    return (int64_t)(read_fixed(reader, size) << spare_bits) >> spare_bits;
}

static uint64_t read_leb(Reader *reader, bool is_signed) {
    uint64_t value = 0;
    for (uint64_t shift = 0; has_room(reader, 1); shift += LEB_BITS) {
        uint8_t byte = *reader->at++;
        if (shift < 64)
            value |= (uint64_t)(byte & ~LEB_CONTINUES) << shift;
        if (byte & LEB_CONTINUES)
            continue;
        bool is_negative = is_signed && byte & LEB_SIGN && shift + LEB_BITS < 64;
        return is_negative ? value | UINT64_MAX << (shift + LEB_BITS) : value;
    }
    return 0;
}

uint64_t read_uleb(Reader *reader) {
    return read_leb(reader, false);
}

int64_t read_sleb(Reader *reader) {
    return read_leb(reader, true);
}

const char *read_string(Reader *reader) {
    const uint8_t *start = reader->at, *nul = memchr(start, '\0', reader->end - start);
    if (!nul) {
        reader_fail(reader);
        return "";
    }
    reader->at = nul + 1;
    return (const char *)start;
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
