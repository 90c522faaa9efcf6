// Which symbols are visible to the dynamic loader, and which of them it may replace.
#pragma once

#include "ld/link.h"

// For a symbol that is defined after decide_exports has run.
void decide_export(Link *link, Symbol *symbol);
