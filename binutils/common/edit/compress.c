// Compressing and decompressing DWARF. A compressed section starts with a header that gives the
// method, and the size and alignment that it had before.
#include "binutils/common/edit/passes.h"

#include "binutils/common/object/contents.h"

#include <zlib.h>

static void inflate_section(Image *image, ImageSection *section) {
    Contents plain;
    if (!contents_load(&plain, image->object, section->original) || !plain.copy)
        return;
    Text text = {arena_copy(&image->arena, plain.text.bytes, plain.text.length), plain.text.length};
    contents_free(&plain);
    set_contents(section, text);
    section->header.sh_flags &= ~(uint64_t)SHF_COMPRESSED;
    section->header.sh_addralign = section_compression(image->object, section->original).alignment;
    if (starts_with(section->name, ".zdebug_"))
        section->name = image_join(image, ".", section->name + strlen(".z"));
}

// A section that would not shrink is left as it is.
static void deflate_section(Image *image, ImageSection *section) {
    Text plain = section->contents;
    Buffer packed = {0};
    put_number(image, &packed, ELFCOMPRESS_ZLIB, 4);
    put_repeated(&packed, '\0', word_size(image) - 4);
    put_word(image, &packed, plain.length);
    put_word(image, &packed, MAX(section->header.sh_addralign, 1));
    uLongf size = compressBound(plain.length);
    if (compress((Bytef *)buffer_reserve(&packed, size), &size, (const Bytef *)plain.bytes,
                 plain.length) != Z_OK)
        out_of_memory();
    packed.length += size;
    if (packed.length < plain.length) {
        set_contents(section, image_keep(image, &packed));
        section->header.sh_flags |= SHF_COMPRESSED;
        section->header.sh_addralign = word_size(image);
    }
    buffer_free(&packed);
}

void compress_sections(Image *image) {
    Compressing wanted = image->plan->compression;
    for (size_t i = 1; wanted != COMPRESSION_KEPT && i < image->sections.count; i++) {
        ImageSection *section = live_section(image, i);
        if (!section || section->header.sh_flags & SHF_ALLOC || !section->contents.bytes)
            continue;
        bool is_as_read =
            section->original &&
            section->contents.bytes == section_bytes(image->object, section->original).bytes;
        if (is_as_read &&
            (wanted == COMPRESSION_NONE || !(section->header.sh_flags & SHF_COMPRESSED)))
            inflate_section(image, section);
        if (wanted == COMPRESSION_ZLIB && starts_with(section->name, ".debug_") &&
            !(section->header.sh_flags & SHF_COMPRESSED))
            deflate_section(image, section);
    }
}
