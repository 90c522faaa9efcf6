// The order of the output sections.
#pragma once

#include "ld/link.h"

// Takes link->outputs with the script's sections first, and then the orphans in order of first use.
void order_outputs(Link *link);
