// The first half of -flto: keeping a file's IR in its object. link.h has the second.
#pragma once

#include "cc1/opt/optimize.h"

// An ItemWatcher. It takes a copy of the IR, unless the file is one that must stay as it is.
void store_unit(const Item *items, size_t count);

// Writes the section that holds that copy, if there is one.
void print_stored_unit(Buffer *assembly);
