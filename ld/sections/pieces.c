#include "ld/sections/pieces.h"

// An offset before the start, as a negative addend may give, counts from the first piece.
uint64_t merged_address(const InputSection *section, uint64_t offset) {
    const Piece *piece = section->pieces;
    for (uint32_t count = (int64_t)offset < 0 ? 1 : section->item_count; count > 1;) {
        uint32_t half = count / 2;
        piece += piece[half].offset <= offset ? half : 0;
        count -= half;
    }
    const Piece *kept = *piece->slot;
    return section_address(kept->section) + kept->output_offset + (offset - piece->offset);
}

void copy_pieces(const Link *link, const InputSection *section) {
    char *image = section_image(link, section);
    for (uint32_t i = 0; i < section->item_count; i++) {
        const Piece *piece = &section->pieces[i];
        if (*piece->slot == piece)
            memcpy(image + piece->output_offset, section->data + piece->offset, piece->size);
    }
}
