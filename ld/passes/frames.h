// Writing an .eh_frame section that has been trimmed.
#pragma once

#include "ld/link.h"

// Copies the records that are kept. Their relocations are applied like any others.
void copy_frames(const Link *link, const InputSection *section);
