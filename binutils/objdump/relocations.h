// An image's relocations, tied to its symbols.
#pragma once

#include "binutils/objdump/image.h"

typedef struct Relocation {
    uint64_t place; // an offset into the part; for a dynamic relocation, an address
    int64_t addend;
    Symbol *symbol; // or NULL
    uint32_t type;
    uint32_t position; // in the file, which keeps sorting stable
} Relocation;

typedef VECTOR(Relocation) Relocations;

Relocations part_relocations(Image *image, const Part *part);
Relocations dynamic_relocations(Image *image);

void relocations_sort(Relocations *relocations);

// In sorted relocations, the index of the first at or after the place.
size_t relocations_find(const Relocations *relocations, uint64_t place);

const char *relocation_name(const Image *image, const Relocation *relocation);

// The symbol and the addend, which is padded to so many digits.
void put_relocation_value(Image *image, const Relocation *relocation, int digits);
