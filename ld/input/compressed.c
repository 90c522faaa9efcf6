#include "ld/input/compressed.h"

#include "ld/records.h"
#include "ld/report.h"
#include "lib/elf/compression.h"

bool read_compression_header(InputSection *section) {
    if (section->input_size < record_size(RECORD_COMPRESSION) || !section->data ||
        section->flags & SHF_ALLOC)
        return damaged(section->file, "a compressed section has no header");
    Elf64_Chdr header = load_compression_header(section->data);
    if (!is_known_compression(header.ch_type))
        return refuse(section->file, "has %s compressed by another method than zlib or zstd",
                      section->name);
    if (!is_plausible_expansion(header.ch_type, section->input_size, header.ch_size))
        return damaged(section->file, "a compressed section claims an impossible size");
    section->size = header.ch_size;
    section->alignment = header.ch_addralign;
    return true;
}

bool decompress_section(InputSection *section) {
    size_t skipped = record_size(RECORD_COMPRESSION);
    Elf64_Chdr header = load_compression_header(section->data);
    Text stream = {section->data + skipped, section->input_size - skipped};
    char *data = NEW_ARRAY(char, section->size);
    if (!expand_stream(header.ch_type, stream, data, section->size))
        return damaged(section->file, "a compressed section cannot be expanded");
    section->data = data;
    section->input_size = section->size;
    section->flags &= ~SHF_COMPRESSED;
    return true;
}
