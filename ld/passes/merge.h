// Sections of strings or constants, from which duplicates have been left out.
#pragma once

#include "ld/link.h"

// The address at which the byte at this offset of the input can be found.
uint64_t merged_address(const InputSection *section, uint64_t offset);

void copy_pieces(const Link *link, const InputSection *section);
