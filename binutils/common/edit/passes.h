// The passes of the editor, in the order in which edit.c runs them. A pass reports its failures,
// and the next one runs only if there were none.
#pragma once

#include "binutils/common/edit/image.h"

void load_image(Image *image);                                        // load.c
void add_binary_input(Image *image, const char *path, Text contents); // binary.c
void add_records_input(Image *image, Text contents);                  // read_records.c
void choose_sections(Image *image);                                   // sections.c
void change_sections(Image *image);                                   // sections.c
void compress_sections(Image *image);                                 // compress.c
void edit_symbols(Image *image);                                      // symbols.c
void number_sections(Image *image);                                   // tables.c
void lay_out(Image *image);                                           // layout.c
void encode_elf(Image *image);                                        // encode.c
void encode_binary(Image *image);  // binary.c, in place of the last four
void encode_records(Image *image); // write_records.c, likewise
