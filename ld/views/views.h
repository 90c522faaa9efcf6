// Views of a link that succeeded: its map, its cross references and its arithmetic.
#pragma once

#include "ld/link.h"

// views.c. The pass that writes those of the views below that were asked for.
void write_views(const Link *link);

// references.c, map.c and arithmetic.c
void put_extractions(Buffer *out, const Link *link);
void put_cross_references(Buffer *out, const Link *link);
void put_map(Buffer *out, const Link *link);
void put_regions(Buffer *out, const Link *link);
void put_arithmetic(Buffer *out, const Link *link);

// survey.c: for --lto-survey. False, and nothing is written, if no object has IR that can be used.
bool write_survey(Link *link);
