// The dynamic symbols as the dynamic linker finds them, for -D. Without the section headers, only
// the hash tables tell how many there are.
#pragma once

#include "binutils/readelf/subject.h"

// Damage is reported.
void load_dynamic_symbols(const Subject *subject, SymbolTable *table);

size_t count_hashed_symbols(const Subject *subject);
