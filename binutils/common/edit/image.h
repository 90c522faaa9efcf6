// An ELF file while it is being edited, and the small services that the passes of passes.h share.
//
// Until number_sections, nothing moves: a section or symbol keeps its index from the input, a
// removed one is only marked, and a new one goes at the end. Contents are not copied unless they
// change, so the result is a list of spans, most of which still point into the mapped input.
#pragma once

#include "binutils/common/edit/plan.h"
#include "binutils/common/edit/spans.h"
#include "lib/base/arena.h"
#include "lib/base/buffer.h"
#include "lib/diag/diag.h"

typedef struct ImageSection {
    const char *name;
    GElf_Shdr header;
    Text contents;
    const Section *original; // NULL if the section is new
    const GElf_Phdr *home;   // the input's segment that fixes its place, or NULL
    uint64_t load_address;
    uint32_t new_index;
    bool is_removed;
} ImageSection;

typedef struct ImageSymbol {
    const char *name;
    GElf_Sym entry;
    uint32_t section; // 0 if entry.st_shndx says where it is instead
    uint32_t new_index;
    bool is_used; // by a relocation or as the name of a group
    bool is_removed;
} ImageSymbol;

// A stretch of the input that is loaded into memory, and so must be copied in one piece.
typedef struct Block {
    uint64_t old_offset, offset, size, alignment;
} Block;

typedef struct Image {
    const Plan *plan;
    const Object *object;
    const char *output_path;
    GElf_Ehdr header;
    bool is_64_bit; // of the output
    VECTOR(ImageSection) sections;
    VECTOR(ImageSymbol) symbols;
    GElf_Phdr *old_segments;
    size_t old_segment_count;

    // Filled in by the later passes.
    VECTOR(GElf_Phdr) segments;
    VECTOR(Block) blocks;
    size_t symbol_table; // in `sections`; 0 if the output has none
    size_t section_count, section_names_index;
    Spans spans; // the output

    Arena arena;
    VECTOR(char *) kept; // memory from malloc that is freed with the image
} Image;

void image_free(Image *image);

#define image_error(image, ...) object_error((image)->object, __VA_ARGS__)

// The result is good until the next section is added.
ImageSection *add_section(Image *image, const char *name, uint32_t type, Text contents);
void set_contents(ImageSection *section, Text contents);

// NULL if there is none, or it has been removed.
ImageSection *live_section(const Image *image, size_t index);
ImageSection *live_section_named(const Image *image, const char *name);

// A group is a word of flags, then the indexes of its members. One that was removed gives NULL.
size_t group_member_count(const ImageSection *group);
ImageSection *live_group_member(const Image *image, const ImageSection *group, size_t number);

// Whether the section holds relocations for the static linker.
bool is_relocations(const Image *image, const ImageSection *section);

// Whether a section of the input lay within a segment of the input.
bool segment_holds(const GElf_Phdr *segment, const GElf_Shdr *section);

// The block that an offset in the input lies in or ends, or NULL.
const Block *block_holding(const Image *image, uint64_t old_offset);

// Where the input stored the section.
uint64_t old_load_address(const Image *image, const ImageSection *section);

// Where the output starts to run.
uint64_t entry_point(const Image *image);

// These last as long as the image. image_keep empties the buffer.
const char *image_join(Image *image, const char *first, const char *second);
Text image_keep(Image *image, Buffer *buffer);

static inline size_t word_size(const Image *image) {
    return image->is_64_bit ? 8 : 4;
}

// Append a number in the output's byte order. A word has the size of an address.
static inline void put_number(const Image *image, Buffer *buffer, uint64_t value, size_t size) {
    if (image->object->is_big_endian)
        value = __builtin_bswap64(value) >> (64 - 8 * size);
    store64(buffer_reserve(buffer, sizeof value), value);
    buffer->length += size;
}

static inline void put_word(const Image *image, Buffer *buffer, uint64_t value) {
    put_number(image, buffer, value, word_size(image));
}

// Whether the output's records are laid out as our own GElf structures are, and can just be copied.
static inline bool has_native_records(const Image *image) {
    return image->is_64_bit && !image->object->is_big_endian;
}

#define RECORD_SIZE(image, Record)                                                                 \
    ((image)->is_64_bit ? sizeof(Elf64_##Record) : sizeof(Elf32_##Record))
