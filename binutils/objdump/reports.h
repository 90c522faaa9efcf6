// The reports that objdump can make of an image, in the order in which they appear.
#pragma once

#include "binutils/objdump/image.h"

void print_archive_header(const Image *image);           // -a
void print_file_header(const Image *image);              // -f
void print_private_headers(const Image *image);          // -p
void print_section_headers(const Image *image);          // -h
void print_symbols(const Image *image, bool is_dynamic); // -t, -T
void print_relocations(Image *image);                    // -r
void print_dynamic_relocations(Image *image);            // -R
void print_contents(const Image *image);                 // -s
void print_disassembly(Image *image);                    // -d, -D

void print_formats(void); // -i, which needs no file

// The member's name, or else the file's.
static inline const char *image_name(const Image *image) {
    return image->input->member ? image->input->member_name : image->input->path;
}
