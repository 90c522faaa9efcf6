// Working out the value of each relocation, and writing it into the image.
#pragma once

#include "ld/sections/relocation.h"

typedef struct Arithmetic {
    uint64_t place, target, base;
    int64_t addend;
} Arithmetic;

// For a relocation of a loaded section, after the scan and the layout.
Arithmetic work_out(const Link *link, const Run *run, uint32_t index);

// Applies all of a section's relocations to its copy in the image.
void relocate_section(Link *link, const InputSection *section);
