// The user's own source files, read again so that a message can show a line as it was written.
#pragma once

#include "lib/base/map.h"
#include "lib/diag/diag.h"

typedef struct UserFiles {
    Map by_name;
} UserFiles;

// Fills in the place's source line, if there is one to be had.
bool load_source_line(UserFiles *files, Place *place);
