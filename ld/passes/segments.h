// The program headers, which tell the kernel and the loader what to do with the file.
#pragma once

#include "ld/link.h"

// Also gives the loaded sections their offsets in the file.
void build_segments(Link *link);

bool script_loads_headers(const Link *link);

// overlaps.c
void check_overlaps(const Link *link);
