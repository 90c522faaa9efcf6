// With -r the output is another object, so groups and relocations are passed on, not used up.
// --emit-relocs applies the relocations and passes them on too, for tools that move code later.
#pragma once

#include "ld/link.h"

void add_group_sections(Link *link);
void add_relocation_sections(Link *link);

void write_groups(Link *link);
void copy_relocations(const Link *link, const InputSection *section);
