#include "ld/sections/lists.h"

// A copy of a piece that the same section has kept leads back to bytes that are written already.
void copy_pieces(const Link *link, const InputSection *section) {
    char *image = section_image(link, section);
    const Piece *piece = section->pieces->items, *end = piece + section->item_count;
    for (uint64_t written = 0; written < section->size && piece < end; piece++) {
        if (piece->home != section || piece->output_offset < written)
            continue;
        uint32_t size = piece[1].offset - piece->offset;
        memcpy(image + piece->output_offset, section->data + piece->offset, size);
        written = piece->output_offset + size;
    }
}

Frame *find_frame(const InputSection *section, uint32_t count, uint64_t offset) {
    uint32_t low = 0;
    for (uint32_t high = count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (section->frames[middle].offset <= offset)
            low = middle;
        else
            high = middle;
    }
    return &section->frames[low];
}

uint64_t moved_frame_offset(const InputSection *section, uint64_t offset) {
    if (!section->item_count)
        return 0;
    const Frame *frame = find_frame(section, section->item_count, offset);
    uint64_t inside = frame->is_kept && offset > frame->offset ? offset - frame->offset : 0;
    return frame->output_offset + MIN(inside, frame->size);
}
