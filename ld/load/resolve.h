// Choosing among the definitions that objects offer.
#pragma once

#include "ld/link.h"

// Enters an object's groups, definitions and references. They come in link order.
void resolve_object(Link *link, InputFile *file);
