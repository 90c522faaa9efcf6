// The parts of the file that are not loaded.
#pragma once

#include "ld/link.h"

static inline uint64_t file_bytes(const OutputSection *output) {
    return output->type == SHT_NOBITS ? 0 : output->size;
}

// Where a section that is not loaded starts, if the one before it ends at `end`.
static inline uint64_t unloaded_offset(const OutputSection *output, uint64_t end) {
    return align_up(end, MIN(output->alignment, HARDWARE_PAGE_SIZE));
}

// Puts the table of section headers, which comes last, at this offset or just after.
void end_file_at(Link *link, uint64_t offset);

// compress.c
void compress_debug_sections(Link *link);

// headers.c
void write_headers(Link *link);
