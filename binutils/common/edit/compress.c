// Compressing and decompressing DWARF. A compressed section starts with a header that gives the
// method, and the size and alignment that it had before.
#include "binutils/common/edit/passes.h"

#include "binutils/common/files/members.h"
#include "binutils/common/object/contents.h"
#include "lib/base/parallel.h"
#include "lib/elf/compression.h"

enum { WORTH_THREADS = 256 << 10 }; // bytes to compress

typedef struct Packing {
    ImageSection *section;
    uint32_t method;
    Buffer packed; // the header, then the stream; empty if the section would not shrink
} Packing;

typedef VECTOR(Packing) Packings;

static void expand_section(Image *image, ImageSection *section) {
    Contents plain;
    if (!contents_load(&plain, image->object, section->original) || !plain.copy)
        return;
    VECTOR_PUSH(image->kept, plain.copy);
    set_contents(section, plain.text);
    section->header.sh_flags &= ~(uint64_t)SHF_COMPRESSED;
    section->header.sh_addralign = section_compression(image->object, section->original).alignment;
    if (starts_with(section->name, ".zdebug_"))
        section->name = image_join(image, ".", section->name + strlen(".z"));
}

// What is already compressed by the method that is wanted stays as it is.
static bool must_expand(const Image *image, const ImageSection *section) {
    const Section *original = section->original;
    if (!original || section->contents.bytes != section_bytes(image->object, original).bytes)
        return false;
    uint32_t wanted = image->plan->compression_method;
    return !wanted || !(section->header.sh_flags & SHF_COMPRESSED) ||
           (starts_with(section->name, ".debug_") &&
            section_compression(image->object, original).type != wanted);
}

static Packing start_packing(const Image *image, ImageSection *section) {
    Packing packing = {.section = section, .method = image->plan->compression_method};
    put_number(image, &packing.packed, packing.method, 4);
    put_repeated(&packing.packed, '\0', word_size(image) - 4);
    put_word(image, &packing.packed, section->contents.length);
    put_word(image, &packing.packed, MAX(section->header.sh_addralign, 1));
    return packing;
}

static void pack(void *packings, size_t index) {
    Packing *packing = (Packing *)packings + index;
    Text plain = packing->section->contents;
    Buffer *packed = &packing->packed;
    size_t room = plain.length - MIN(plain.length, packed->length + 1);
    size_t length =
        compress_stream(packing->method, EFFORT_USUAL, plain, buffer_reserve(packed, room), room);
    packed->length = length ? packed->length + length : 0;
}

// The largest is begun first, so that no thread is left alone with it at the end.
static int compare_packings(const void *left, const void *right) {
    size_t a = ((const Packing *)left)->section->contents.length;
    size_t b = ((const Packing *)right)->section->contents.length;
    return (a < b) - (a > b);
}

static void pack_all(Image *image, Packings packings) {
    VECTOR_SORT(packings, compare_packings);
    size_t total = 0;
    for (size_t i = 0; i < packings.count; i++)
        total += packings.items[i].section->contents.length;
    if (total >= WORTH_THREADS && !is_rehearsal()) {
        parallel_start(0);
        parallel_for(packings.count, pack, packings.items);
    } else {
        for (size_t i = 0; i < packings.count; i++)
            pack(packings.items, i);
    }
    for (size_t i = 0; i < packings.count; i++) {
        ImageSection *section = packings.items[i].section;
        Text packed = image_keep(image, &packings.items[i].packed);
        if (packed.length) {
            set_contents(section, packed);
            section->header.sh_flags |= SHF_COMPRESSED;
            section->header.sh_addralign = word_size(image);
        }
    }
}

void compress_sections(Image *image) {
    Packings packings = {0};
    for (size_t i = 1; image->plan->sets_compression && i < image->sections.count; i++) {
        ImageSection *section = live_section(image, i);
        if (!section || section->header.sh_flags & SHF_ALLOC || !section->contents.bytes)
            continue;
        if (must_expand(image, section))
            expand_section(image, section);
        if (image->plan->compression_method && starts_with(section->name, ".debug_") &&
            !(section->header.sh_flags & SHF_COMPRESSED))
            VECTOR_PUSH(packings, start_packing(image, section));
    }
    pack_all(image, packings);
    VECTOR_FREE(packings);
}
