// The names that differ from one processor to another.
#pragma once

#include "lib/base/buffer.h"

void put_machine_name(Buffer *out, unsigned machine);

// Each flag of the ELF header that is known, with ", " before it.
void put_machine_flags(Buffer *out, unsigned machine, uint32_t flags);

// NULL if unknown. A name that had to be put together is kept in `room`.
enum { RELOCATION_NAME_ROOM = 64 };
const char *any_relocation_name(unsigned machine, uint32_t type, char room[RELOCATION_NAME_ROOM]);
