// Files that last only as long as the program, such as those between the stages. They are removed
// on exit. A caller first holds signals, as process.h describes, and removes them if one comes.
#pragma once

#include "lib/base/common.h"

#include <sys/stat.h>

// The path of a new, empty temporary file.
const char *temporary_path(const char *suffix);

// The private folder, for a caller that chooses the names in it.
const char *temporary_folder(void);

// Whether the file is one that temporary_path made, in any program, and nothing has written yet.
bool temporary_awaits_contents(const char *path, const struct stat *status);

void temporaries_remove(void);
