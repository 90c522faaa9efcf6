// Sections of strings or constants, from which duplicates have been left out.
#pragma once

#include "ld/link.h"

struct Piece {
    const InputSection *section;
    uint32_t offset, size, hash;
    uint32_t output_offset; // in its section, if it is kept
    _Atomic(Piece *) *slot; // which ends up holding the piece that is kept
};

// The address at which the byte at this offset of the input can be found.
uint64_t merged_address(const InputSection *section, uint64_t offset);

void copy_pieces(const Link *link, const InputSection *section);
