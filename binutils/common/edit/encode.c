// Turning a laid-out image into the spans of an ELF file. The headers and every section that is
// new, changed or moved become Pieces. Between the pieces come the input's own bytes where a block
// covers the gap, and zeros where none does.
#include "binutils/common/edit/passes.h"

typedef struct Piece {
    uint64_t offset;
    Text bytes; // zeros if the pointer is NULL
} Piece;

typedef VECTOR(Piece) Pieces;

// Counts too large for the ELF header are kept in the null section's.
static Text encode_file_header(Image *image) {
    const GElf_Ehdr *header = &image->header;
    size_t segments = image->segments.count, names = image->section_names_index;
    uint64_t entry = entry_point(image);
    Buffer out = {0};
    put_bytes(&out, header->e_ident, EI_NIDENT);
    put_number(image, &out, header->e_type, 2);
    put_number(image, &out, header->e_machine, 2);
    put_number(image, &out, header->e_version, 4);
    put_word(image, &out, entry);
    put_word(image, &out, segments ? header->e_phoff : 0);
    put_word(image, &out, header->e_shoff);
    put_number(image, &out, header->e_flags, 4);
    put_number(image, &out, RECORD_SIZE(image, Ehdr), 2);
    put_number(image, &out, segments ? RECORD_SIZE(image, Phdr) : 0, 2);
    put_number(image, &out, MIN(segments, PN_XNUM), 2);
    put_number(image, &out, RECORD_SIZE(image, Shdr), 2);
    put_number(image, &out, image->section_count < SHN_LORESERVE ? image->section_count : 0, 2);
    put_number(image, &out, names < SHN_LORESERVE ? names : SHN_XINDEX, 2);
    return image_keep(image, &out);
}

// A 64-bit address fits in 32 bits if it is small, or is the sign extension of one.
static void check_address(const Image *image, uint64_t address, const char *owner) {
    if (!image->is_64_bit && image->object->is_64_bit && address > UINT32_MAX &&
        !fits_int32(address))
        image_error(image, "the address of %s does not fit in 32 bits", owner);
}

static Text encode_segments(Image *image) {
    Buffer out = {0};
    for (size_t i = 0; i < image->segments.count; i++) {
        const GElf_Phdr *segment = &image->segments.items[i];
        check_address(image, segment->p_paddr, "a segment");
        put_number(image, &out, segment->p_type, 4);
        if (image->is_64_bit)
            put_number(image, &out, segment->p_flags, 4);
        put_word(image, &out, segment->p_offset);
        put_word(image, &out, segment->p_vaddr);
        put_word(image, &out, segment->p_paddr);
        put_word(image, &out, segment->p_filesz);
        put_word(image, &out, segment->p_memsz);
        if (!image->is_64_bit)
            put_number(image, &out, segment->p_flags, 4);
        put_word(image, &out, segment->p_align);
    }
    return image_keep(image, &out);
}

static void put_section_header(const Image *image, Buffer *out, const GElf_Shdr *header) {
    if (has_native_records(image)) {
        put_bytes(out, header, sizeof *header);
        return;
    }
    put_number(image, out, header->sh_name, 4);
    put_number(image, out, header->sh_type, 4);
    put_word(image, out, header->sh_flags);
    put_word(image, out, header->sh_addr);
    put_word(image, out, header->sh_offset);
    put_word(image, out, header->sh_size);
    put_number(image, out, header->sh_link, 4);
    put_number(image, out, header->sh_info, 4);
    put_word(image, out, header->sh_addralign);
    put_word(image, out, header->sh_entsize);
}

static Text encode_section_headers(Image *image) {
    size_t names = image->section_names_index;
    GElf_Shdr null = {.sh_size = image->section_count < SHN_LORESERVE ? 0 : image->section_count,
                      .sh_link = names < SHN_LORESERVE ? 0 : names,
                      .sh_info = image->segments.count < PN_XNUM ? 0 : image->segments.count};
    Buffer out = {0};
    buffer_reserve(&out, (image->section_count + 1) * RECORD_SIZE(image, Shdr));
    put_section_header(image, &out, &null);
    for (size_t i = 1; i < image->sections.count; i++) {
        const ImageSection *section = live_section(image, i);
        if (section) {
            check_address(image, section->header.sh_addr, section->name);
            put_section_header(image, &out, &section->header);
        }
    }
    return image_keep(image, &out);
}

// What was removed from the middle of a block must not live on there.
static void erase_lost_bytes(const Image *image, const ImageSection *section, Pieces *pieces) {
    size_t kept = section->is_removed || !section->home ? 0 : section->contents.length;
    size_t length = section_bytes(image->object, section->original).length;
    uint64_t start = section->original->header.sh_offset + kept;
    const Block *block = kept < length ? block_holding(image, start) : NULL;
    if (!block)
        return;
    uint64_t into = start - block->old_offset;
    VECTOR_PUSH(*pieces,
                (Piece){block->offset + into, {NULL, MIN(length - kept, block->size - into)}});
}

static void collect_sections(const Image *image, Pieces *pieces) {
    for (size_t i = 1; i < image->sections.count; i++) {
        const ImageSection *section = &image->sections.items[i];
        if (section->original && image->blocks.count)
            erase_lost_bytes(image, section, pieces);
        bool is_in_place =
            section->home &&
            section->contents.bytes == section_bytes(image->object, section->original).bytes;
        if (!section->is_removed && !is_in_place)
            VECTOR_PUSH(*pieces, (Piece){section->header.sh_offset, section->contents});
    }
}

static int compare_pieces(const void *left, const void *right) {
    const Piece *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

// An object's pieces are, since all its sections were placed one after another.
static bool is_in_order(const Pieces *pieces) {
    for (size_t i = 1; i < pieces->count; i++)
        if (pieces->items[i].offset < pieces->items[i - 1].offset)
            return false;
    return true;
}

static void fill_gap(Image *image, uint64_t at, uint64_t end) {
    for (size_t i = 0; i < image->blocks.count; i++) {
        const Block *block = &image->blocks.items[i];
        uint64_t from = MAX(at, block->offset), to = MIN(end, block->offset + block->size);
        if (from >= to)
            continue;
        const char *bytes = image->object->bytes + block->old_offset + (from - block->offset);
        VECTOR_PUSH(image->spans, (Span){.text = {NULL, from - at}});
        VECTOR_PUSH(image->spans, (Span){.text = {bytes, to - from}});
        at = to;
    }
    if (at < end)
        VECTOR_PUSH(image->spans, (Span){.text = {NULL, end - at}});
}

void encode_elf(Image *image) {
    Pieces pieces = {0};
    VECTOR_PUSH(pieces, (Piece){0, encode_file_header(image)});
    if (image->segments.count)
        VECTOR_PUSH(pieces, (Piece){image->header.e_phoff, encode_segments(image)});
    collect_sections(image, &pieces);
    VECTOR_PUSH(pieces, (Piece){image->header.e_shoff, encode_section_headers(image)});
    if (!is_in_order(&pieces))
        VECTOR_SORT(pieces, compare_pieces);
    uint64_t at = 0;
    for (size_t i = 0; i < pieces.count; i++) {
        const Piece *piece = &pieces.items[i];
        if (!piece->bytes.length)
            continue;
        if (piece->offset < at) {
            image_error(image, "its sections or headers overlap in the file");
            break;
        }
        fill_gap(image, at, piece->offset);
        VECTOR_PUSH(image->spans, (Span){.text = piece->bytes});
        at = piece->offset + piece->bytes.length;
    }
    VECTOR_FREE(pieces);
}
