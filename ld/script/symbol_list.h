// Searching the patterns of a version script or a dynamic list.
#pragma once

#include "ld/link.h"

// Arranges the patterns for searching, once they have all been added.
void index_patterns(SymbolList *list);

// The pattern that decides for this name, or NULL. Any thread may ask.
const VersionPattern *match_name(const SymbolList *list, const char *name);
