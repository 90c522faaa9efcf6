// The input sections that a script's rules took.
#pragma once

#include "ld/link.h"

// Puts the members in order: those that rules took, and then the orphans.
void gather_members(const Link *link, OutputSection *output);
