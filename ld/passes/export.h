// Which symbols are visible to the dynamic loader, and which of them it may replace.
#pragma once

#include "ld/link.h"

// For a symbol that is defined after decide_exports has run.
void decide_export(Link *link, Symbol *symbol);

// The version that a definition's own name gives it, as in "open@V1" and "open@@V2", or NULL.
const char *version_in_name(const Symbol *symbol);
