// Sections that are SHF_COMPRESSED. One is expanded only when it is known to be needed.
#pragma once

#include "ld/model.h"

// Gives the section the size and alignment that it will have once expanded.
bool read_compression_header(InputSection *section);

// Replaces its data, and clears the flag.
bool decompress_section(InputSection *section);
