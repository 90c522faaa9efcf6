// What the scan of relocations shares with the pass that applies them.
#pragma once

#include "ld/link.h"

// Remembers a use of a symbol that is undefined or has a notice, if that calls for a message.
// Returns whether it is an error.
bool note_use(Link *link, const InputSection *section, const Relocation *relocation);
