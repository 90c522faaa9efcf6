// Raw bytes, in and out. Coming in, a file becomes the .data section of an otherwise empty object,
// so that a program can be linked with it. Going out, the result is a picture of memory from the
// lowest loaded byte to the highest, as a boot sector or a ROM needs.
#include "binutils/common/edit/passes.h"
#include "binutils/common/edit/raw.h"

#include <ctype.h>

static void add_marker(Image *image, const char *stem, const char *suffix, uint32_t section,
                       uint64_t value) {
    GElf_Sym entry = {
        .st_info = GELF_ST_INFO(STB_GLOBAL, STT_NOTYPE), .st_shndx = SHN_ABS, .st_value = value};
    VECTOR_PUSH(image->symbols,
                (ImageSymbol){image_join(image, stem, suffix), entry, .section = section});
}

void add_binary_input(Image *image, const char *path, Text contents) {
    add_section(image, ".data", SHT_PROGBITS, contents)->header.sh_flags = SHF_ALLOC | SHF_WRITE;
    uint32_t section = image->sections.count - 1;
    char *stem = format_string("_binary_%s", path);
    for (char *at = stem; *at; at++)
        if (!isalnum((unsigned char)*at))
            *at = '_';
    add_marker(image, stem, "_start", section, 0);
    add_marker(image, stem, "_end", section, contents.length);
    add_marker(image, stem, "_size", 0, contents.length);
    free(stem);
}

// Of two sections at one address, the later in the file is the one that shows.
static int compare_load_addresses(const void *left, const void *right) {
    const ImageSection *a = *(ImageSection *const *)left, *b = *(ImageSection *const *)right;
    if (a->load_address != b->load_address)
        return a->load_address < b->load_address ? -1 : 1;
    return a > b ? -1 : 1;
}

static Stretch gap(const Image *image, uint64_t start, uint64_t end) {
    return (Stretch){start, {{NULL, end - start}, image->plan->gap_fill}, true};
}

Stretches loaded_stretches(Image *image) {
    Stretches stretches = {0};
    VECTOR(const ImageSection *) loaded = {0};
    for (size_t i = 1; i < image->sections.count; i++) {
        const ImageSection *section = live_section(image, i);
        if (section && section->header.sh_flags & SHF_ALLOC && section->contents.length)
            VECTOR_PUSH(loaded, section);
    }
    VECTOR_SORT(loaded, compare_load_addresses);
    uint64_t at = loaded.count ? loaded.items[0]->load_address : 0;
    for (size_t i = 0; i < loaded.count; i++) {
        const ImageSection *section = loaded.items[i];
        Text bytes = section->contents;
        uint64_t hidden = at > section->load_address ? at - section->load_address : 0;
        if (hidden)
            report_warning("%s: %s overlaps another section; choose one with -j, or link the file",
                           image->object->name, section->name);
        if (hidden >= bytes.length)
            continue;
        uint64_t start = section->load_address + hidden;
        Text shown = {bytes.bytes ? bytes.bytes + hidden : NULL, bytes.length - hidden};
        VECTOR_PUSH(stretches, gap(image, at, start));
        VECTOR_PUSH(stretches, (Stretch){start, {.text = shown}, false});
        at = section->load_address + bytes.length;
    }
    if (loaded.count && image->plan->pad_to > at)
        VECTOR_PUSH(stretches, gap(image, at, image->plan->pad_to));
    VECTOR_FREE(loaded);
    return stretches;
}

void encode_binary(Image *image) {
    Stretches stretches = loaded_stretches(image);
    for (size_t i = 0; i < stretches.count; i++)
        VECTOR_PUSH(image->spans, stretches.items[i].span);
    VECTOR_FREE(stretches);
}
