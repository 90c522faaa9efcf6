// Compressing and decompressing DWARF. A compressed section starts with a header that gives the
// method, and the size and alignment that it had before.
#include "binutils/common/edit/passes.h"

#include "binutils/common/command/threads.h"
#include "binutils/common/object/contents.h"
#include "lib/elf/compression.h"

// What is to be done to one section, and the results. The section itself changes only afterwards.
typedef struct Change {
    const Image *image;
    ImageSection *section;
    bool expands, packs;
    Contents plain;
    Buffer packed; // the header, then the stream; empty if the section would not shrink
} Change;

static Change plan_change(const Image *image, ImageSection *section) {
    Change change = {.image = image, .section = section};
    const Section *original = section->original;
    bool is_as_read =
        original && section->contents.bytes == section_bytes(image->object, original).bytes;
    uint32_t method = is_as_read ? section_compression(image->object, original).type : 0;
    uint32_t wanted = image->plan->compression_method;
    bool is_marked = section->header.sh_flags & SHF_COMPRESSED;
    bool is_old_style = method && !is_marked;
    change.packs = wanted && (is_old_style || starts_with(section->name, ".debug_")) &&
                   (!is_marked || (method && method != wanted));
    change.expands = method && (!wanted || change.packs);
    return change;
}

static uint64_t plain_alignment(const Change *change) {
    const ImageSection *section = change->section;
    return change->expands ? section_compression(change->image->object, section->original).alignment
                           : section->header.sh_addralign;
}

static void pack(Change *change, Text plain) {
    const Image *image = change->image;
    uint32_t method = image->plan->compression_method;
    Buffer *packed = &change->packed;
    put_number(image, packed, method, 4);
    put_repeated(packed, '\0', word_size(image) - 4);
    put_word(image, packed, plain.length);
    put_word(image, packed, MAX(plain_alignment(change), 1));
    // libdeflate gives up a few bytes before its room runs out, so it gets more than it may use.
    size_t room = plain.length;
    size_t length =
        compress_stream(method, EFFORT_USUAL, plain, buffer_reserve(packed, room), room);
    packed->length = length && packed->length + length < plain.length ? packed->length + length : 0;
}

static void work_out(void *changes, size_t index, Buffer *unused) {
    (void)unused;
    Change *change = (Change *)changes + index;
    const ImageSection *section = change->section;
    if (change->expands && !contents_load(&change->plain, change->image->object, section->original))
        return;
    if (change->packs)
        pack(change, change->expands ? change->plain.text : section->contents);
}

static void apply(Image *image, Change *change) {
    ImageSection *section = change->section;
    if (change->plain.copy) {
        VECTOR_PUSH(image->kept, change->plain.copy);
        set_contents(section, change->plain.text);
        section->header.sh_flags &= ~(uint64_t)SHF_COMPRESSED;
        section->header.sh_addralign = plain_alignment(change);
        if (starts_with(section->name, ".zdebug_"))
            section->name = image_join(image, ".", section->name + strlen(".z"));
    }
    if (change->packed.length) {
        set_contents(section, image_keep(image, &change->packed));
        section->header.sh_flags |= SHF_COMPRESSED;
        section->header.sh_addralign = word_size(image);
    }
    buffer_free(&change->packed);
}

// The largest is begun first, so that no thread is left alone with it at the end.
static int compare_changes(const void *left, const void *right) {
    const ImageSection *a = ((const Change *)left)->section, *b = ((const Change *)right)->section;
    if (a->contents.length != b->contents.length)
        return a->contents.length > b->contents.length ? -1 : 1;
    return a < b ? -1 : 1;
}

void compress_sections(Image *image) {
    VECTOR(Change) changes = {0};
    uint64_t size = 0;
    for (size_t i = 1; image->plan->sets_compression && i < image->sections.count; i++) {
        ImageSection *section = live_section(image, i);
        if (!section || section->header.sh_flags & SHF_ALLOC || !section->contents.bytes)
            continue;
        Change change = plan_change(image, section);
        if (change.expands || change.packs) {
            VECTOR_PUSH(changes, change);
            size += section->contents.length;
        }
    }
    VECTOR_SORT(changes, compare_changes);
    for_each_part(changes.count, size, work_out, changes.items, NULL);
    for (size_t i = 0; i < changes.count; i++)
        apply(image, &changes.items[i]);
    VECTOR_FREE(changes);
}
