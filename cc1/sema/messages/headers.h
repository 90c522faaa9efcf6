// Which standard header declares a name. The answer is read from the system's own headers, the
// first time that an undeclared name needs it.
#pragma once

#include "lib/base/common.h"

typedef struct HeaderHint {
    const char *header;    // as between < and >
    bool needs_gnu_source; // the declaration is hidden unless _GNU_SOURCE is defined
} HeaderHint;

// The tag of a struct is looked up as "struct stat". NULL if no header has it.
COLD const HeaderHint *find_header(const char *name);
