// The names that differ from one processor to another.
#pragma once

#include "lib/base/buffer.h"

void put_machine_name(Buffer *out, unsigned machine);

// Each flag of the ELF header that is known, with ", " before it.
void put_machine_flags(Buffer *out, unsigned machine, uint32_t flags);
