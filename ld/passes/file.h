// The parts of the file that are not loaded.
#pragma once

#include "ld/link.h"

// Appends an output section that has no members, and whose size its maker sets.
OutputSection *add_table(Link *link, const char *name, uint32_t type, uint64_t entry_size);

// The ELF header, and the tables of segments and sections.
void write_headers(Link *link);

// For --compress-debug-sections: shrinks them in the image, and moves what follows.
void compress_debug_sections(Link *link);
