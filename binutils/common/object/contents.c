#include "binutils/common/object/contents.h"

#include "binutils/common/object/relocate.h"
#include "lib/elf/compression.h"

#define OLD_MAGIC "ZLIB"
enum { OLD_HEADER_SIZE = 12 }; // the magic, then the size in eight big-endian bytes

Compression section_compression(const Object *object, const Section *section) {
    Text raw = section_bytes(object, section);
    size_t word = object_word_size(object); // the header is three of these
    if (section->header.sh_flags & SHF_COMPRESSED && raw.length >= 3 * word)
        return (Compression){.type = object_load(object, raw.bytes, 4),
                             .size = object_load(object, raw.bytes + word, word),
                             .alignment = object_load(object, raw.bytes + 2 * word, word),
                             .stream = {raw.bytes + 3 * word, raw.length - 3 * word}};
    if (raw.length > OLD_HEADER_SIZE && starts_with(section->name, ".zdebug") &&
        starts_with(raw.bytes, OLD_MAGIC))
        return (Compression){.type = METHOD_ZLIB,
                             .size = __builtin_bswap64(load64(raw.bytes + strlen(OLD_MAGIC))),
                             .alignment = section->header.sh_addralign,
                             .stream = {raw.bytes + OLD_HEADER_SIZE, raw.length - OLD_HEADER_SIZE}};
    return (Compression){.size = section->header.sh_size,
                         .alignment = section->header.sh_addralign};
}

static bool report_damage(const Object *object, const Section *section) {
    return object_error(object, "cannot decompress %s: it is damaged", section->name);
}

bool section_can_expand(const Object *object, const Section *section) {
    Compression compression = section_compression(object, section);
    if (!is_known_compression(compression.type))
        return object_error(object, "%s is compressed by another method than zlib or zstd",
                            section->name);
    return is_plausible_expansion(compression.type, compression.stream.length, compression.size) ||
           report_damage(object, section);
}

bool section_expand(const Object *object, const Section *section, char *bytes) {
    Compression compression = section_compression(object, section);
    return expand_stream(compression.type, compression.stream, bytes, compression.size) ||
           report_damage(object, section);
}

bool contents_load(Contents *contents, const Object *object, const Section *section) {
    Compression compression = section_compression(object, section);
    *contents = (Contents){.text = compression.type ? text_of("") : section_bytes(object, section)};
    if (!compression.type)
        return true;
    if (!section_can_expand(object, section))
        return false;
    char *bytes = allocate(compression.size + 1);
    if (!section_expand(object, section, bytes)) {
        free(bytes);
        return false;
    }
    *contents = (Contents){{bytes, compression.size}, bytes};
    return true;
}

void contents_free(Contents *contents) {
    free(contents->copy);
    *contents = (Contents){.text = text_of("")};
}

const Section **relocations_by_target(const Object *object) {
    const Section **tables = allocate_zeroed(object->section_count + 1, sizeof(Section *));
    for (size_t i = 1; i < object->section_count; i++) {
        const Section *target = relocation_target(object, &object->sections[i]);
        if (target && !tables[target - object->sections])
            tables[target - object->sections] = &object->sections[i];
    }
    return tables;
}

void contents_relocate(Contents *contents, const SymbolTable *symbols, const Section *relocations) {
    size_t size = contents->text.length;
    if (!contents->copy)
        contents->text.bytes = contents->copy =
            memcpy(allocate(size + 1), contents->text.bytes, size);
    apply_relocations(contents->copy, size, symbols, relocations, NULL);
}
