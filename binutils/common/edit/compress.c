// Compressing and decompressing DWARF. A compressed section starts with a header that gives the
// method, and the size and alignment that it had before. (`gcc -gz=zlib-gnu` instead renames the
// section to .zdebug_NAME, and starts it with "ZLIB" and a big-endian size.)
#include "binutils/common/edit/image.h"

#include <zlib.h>

enum { GNU_HEADER_SIZE = 12, BEST_DEFLATE_RATIO = 1032 };

static void inflate_section(Image *image, ImageSection *section, size_t header_size,
                            uint64_t size) {
    Text packed = {section->contents.bytes + header_size, section->contents.length - header_size};
    uLongf unpacked_size = size;
    Bytef *unpacked =
        size / BEST_DEFLATE_RATIO <= packed.length ? arena_allocate(&image->arena, size) : NULL;
    if (!unpacked ||
        uncompress(unpacked, &unpacked_size, (const Bytef *)packed.bytes, packed.length) != Z_OK ||
        unpacked_size != size)
        image_error(image, "the compressed section %s is damaged", section->name);
    else
        set_contents(section, (Text){(char *)unpacked, size});
}

static void decompress_standard(Image *image, ImageSection *section) {
    const Object *object = image->object;
    size_t word = object->is_64_bit ? 8 : 4, header_size = 3 * word;
    const char *header = section->contents.bytes;
    if (section->contents.length < header_size ||
        object_load(object, header, 4) != ELFCOMPRESS_ZLIB) {
        image_error(image, "%s is not compressed with zlib; zstd is not supported", section->name);
        return;
    }
    section->header.sh_flags &= ~(uint64_t)SHF_COMPRESSED;
    section->header.sh_addralign = object_load(object, header + 2 * word, word);
    inflate_section(image, section, header_size, object_load(object, header + word, word));
}

static void decompress_gnu(Image *image, ImageSection *section) {
    if (section->contents.length < GNU_HEADER_SIZE ||
        memcmp(section->contents.bytes, "ZLIB", 4) != 0)
        return;
    section->name = image_join(image, ".", section->name + strlen(".z"));
    inflate_section(image, section, GNU_HEADER_SIZE,
                    __builtin_bswap64(load64(section->contents.bytes + 4)));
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
    Compression wanted = image->plan->compression;
    for (size_t i = 1; wanted != COMPRESSION_KEPT && i < image->sections.count; i++) {
        ImageSection *section = live_section(image, i);
        if (!section || section->header.sh_flags & SHF_ALLOC || !section->contents.bytes)
            continue;
        if (section->header.sh_flags & SHF_COMPRESSED && wanted == COMPRESSION_NONE)
            decompress_standard(image, section);
        else if (starts_with(section->name, ".zdebug_"))
            decompress_gnu(image, section);
        if (wanted == COMPRESSION_ZLIB && starts_with(section->name, ".debug_") &&
            !(section->header.sh_flags & SHF_COMPRESSED))
            deflate_section(image, section);
    }
}
