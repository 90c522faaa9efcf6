// The symbols that mark a boundary in the output, such as _end.
#pragma once

#include "ld/link.h"

// Moves the symbols such as _end to where the latest round of layout puts them.
void update_boundaries(Link *link);

// The symbol __start_NAME or __stop_NAME, if it is used and nothing defines it.
Symbol *find_section_boundary(const Link *link, const char *prefix, const char *section_name);
