// How far apart two spellings are, for "did you mean".
#pragma once

#include "lib/base/text.h"

enum { LONGEST_COMPARED_SPELLING = 255 };

// The fewest insertions, deletions, replacements and swaps of neighbours that turn one text into
// the other. Texts above the length limit count as having nothing in common.
size_t edit_distance(Text a, Text b);

// Finds the candidate that is nearest to `wanted`, if any is near enough to be a slip of the
// fingers. Set `wanted`, leave the rest zero, and offer each candidate in turn.
typedef struct Suggestion {
    Text wanted;
    const char *best; // NULL so far
    size_t cost;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);
