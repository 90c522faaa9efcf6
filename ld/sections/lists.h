// Sections that are lists, from which items have been left out: where the others have moved to.
#pragma once

#include "ld/link.h"

// ---- Strings and constants

// A section's pieces are followed by one that only marks the end.
typedef struct Piece {
    const InputSection *home; // the section that has the copy that is kept
    uint32_t offset;          // in its own input
    union {
        uint32_t hash;          // at first,
        uint32_t slot;          // then its place in the table of distinct pieces,
        uint32_t kept;          // then the number of the copy that is kept,
        uint32_t output_offset; // and at last where that is in `home`
    };
} Piece;

// Most relocations of debug information ask which piece an offset lies in. That is the number of
// pieces that end before it, which these tell without a search.
enum { STRETCH_SIZE = 32 };

typedef struct Stretch {
    uint32_t ends;         // a bit for each byte, which is set if it is the last of a piece
    uint32_t earlier_ends; // how many the stretches before this one have
} Stretch;

struct Pieces {
    Piece *items;
    Stretch stretches[];
};

// Adds neighbouring bits, then pairs, and so on: not every x86-64 has an instruction for it.
static inline uint32_t count_ones(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

// An offset outside the section, as an addend may give, counts from the nearest piece.
static ALWAYS_INLINE const Piece *find_piece(const InputSection *section, uint64_t offset) {
    const Pieces *pieces = section->pieces;
    if (UNLIKELY(offset >= section->input_size))
        return &pieces->items[(int64_t)offset < 0 ? 0 : section->item_count - 1];
    Stretch stretch = pieces->stretches[offset / STRETCH_SIZE];
    uint32_t before = (1U << offset % STRETCH_SIZE) - 1;
    return &pieces->items[stretch.earlier_ends + count_ones(stretch.ends & before)];
}

// Where the byte at this offset of the input went: a section, and an offset in its output.
static ALWAYS_INLINE Spot merged_spot(const InputSection *section, uint64_t offset) {
    const Piece *piece = find_piece(section, offset);
    return (Spot){piece->home, piece->output_offset + (offset - piece->offset)};
}

static ALWAYS_INLINE uint64_t merged_address(const InputSection *section, uint64_t offset) {
    Spot spot = merged_spot(section, offset);
    return section_address(spot.section) + spot.offset;
}

void copy_pieces(const Link *link, const InputSection *section);

// ---- Unwind records

// .eh_frame tells an unwinder how to step out of each function. It is a list of records: an FDE
// for each function, which points back to a CIE that holds what many functions have in common.
struct Frame {
    InputSection *section;
    uint32_t offset, size, output_offset;
    uint32_t first_relocation, relocation_count;
    bool is_kept;
    bool is_cie;
    Frame *cie;           // an FDE's own; for a CIE, the equal one that is kept
    InputSection *code;   // that an FDE describes...
    uint64_t code_offset; // ...from here on
    Frame *next;          // for the same code
};

// The last of the first `count` records that starts at or before the offset.
Frame *find_frame(const InputSection *section, uint32_t count, uint64_t offset);

// Where an offset in a trimmed section has moved to.
uint64_t moved_frame_offset(const InputSection *section, uint64_t offset);
