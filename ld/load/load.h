// The first pass: reads the inputs in order, and resolves their symbols.
#pragma once

#include "ld/link.h"

void load_inputs(Link *link);
