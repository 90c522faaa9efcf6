// Making an image of the output in memory, and writing that out.
#pragma once

#include "ld/link.h"

// The passes that main runs, in order.
void fill_image(Link *link);   // write.c
void write_output(Link *link); // write.c

// streams.c
void choose_streams(Link *link);
void stage_section(const Link *link, const InputSection *section); // before it is written
void flush_streams(const Link *link);

// compress.c
void compress_debug_sections(Link *link);

// headers.c
void write_headers(Link *link);
