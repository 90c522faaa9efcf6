// Tells the linker the type and the source line of each name: see lib/types/record.h.
#pragma once

#include "cc1/sema/symbol.h"

// Appends the section to the finished assembly. `source` is the file that was compiled, and
// `symbols` lists every symbol with linkage.
void write_type_records(Buffer *assembly, const char *source, const Symbol *symbols);
