// Making an image of the output in memory, and writing that out.
#pragma once

#include "ld/link.h"

// The passes that main runs, in order.
void fill_image(Link *link);   // write.c
void write_output(Link *link); // write.c

// compress.c
void compress_debug_sections(Link *link);

// headers.c
void write_headers(Link *link);
