// Which standard header declares a name. The answer comes from header_names.def, so it is the same
// on every host, and no header is opened.
#pragma once

#include "lib/base/common.h"

typedef struct HeaderHint {
    const char *header;    // as between < and >
    bool needs_gnu_source; // the declaration is hidden unless _GNU_SOURCE is defined
} HeaderHint;

// The tag of a struct is looked up as "struct stat". NULL if no header has it. Good until
// the next call.
COLD const HeaderHint *find_header(const char *name);
