// The input sections that a script's rules took.
#pragma once

#include "ld/link.h"

// Puts the members in order: those that rules took, and then the orphans.
void gather_members(const Link *link, OutputSection *output);

// Whether --unique=PATTERN gives a section an output section to itself.
bool is_kept_apart(const Link *link, const InputSection *section);

// A section with SHF_LINK_ORDER is an entry of a table about another, its leader, and the entries
// must be in the order of their leaders' addresses. Returns whether any may have moved.
bool follow_link_order(const Link *link);
