// Reading relocatable objects.
#pragma once

#include "ld/link.h"

// Turns a file whose tables have been found into InputSections and Symbols. Files may be read at
// once, if the symbol table has room for most_new_symbols of each.
bool read_object(Link *link, InputFile *file);
size_t most_new_symbols(const InputFile *file);

// Makes an object whose one section is the file's bytes, as -b binary asks.
void wrap_raw_data(InputFile *file);

// Replaces the data of a section that is SHF_COMPRESSED.
bool decompress_section(InputSection *section);

bool is_debug_section(const char *name);
