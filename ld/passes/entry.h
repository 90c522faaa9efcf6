// Where the program starts.
#pragma once

#include "ld/link.h"

// Once the layout is final.
uint64_t find_entry_address(const Link *link);
