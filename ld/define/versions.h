// Which version each exported symbol is in. These are steps of decide_exports.
#pragma once

#include "ld/link.h"

// Before any version is chosen: makes one symbol of the names that mean the same thing.
void prepare_versions(Link *link);

// For a definition. Returns VER_NDX_LOCAL to hide it. Any thread may ask.
uint16_t choose_version(const Link *link, const Symbol *symbol);

// Once exports are decided: deals with versions that no script has, and gives each its symbol.
void finish_versions(Link *link);
