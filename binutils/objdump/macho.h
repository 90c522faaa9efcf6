// A Mach-O file as an image. The code is listed as an ELF file's is. The tables are laid out as
// LLVM's objdump has them, since that is the objdump of a Mac.
#pragma once

#include "binutils/objdump/relocations.h"

void add_macho_parts(Image *image);

// For the listing: the file's own symbols, and names for its sections, stubs and pointers.
Symbols macho_labels(Image *image);

Relocations macho_part_relocations(Image *image, const Part *part);

void print_macho_reports(Image *image);
