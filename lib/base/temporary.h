// Files that last only as long as the program, such as those between the stages. They are removed
// on exit. A caller first holds signals, as process.h describes, and removes them if one comes.
#pragma once

#include "lib/base/common.h"

// The path of a new temporary file.
const char *temporary_path(const char *suffix);

// The private folder, for a caller that chooses the names in it.
const char *temporary_folder(void);

// Makes temporary_path give names that a shell can still use after the program has exited.
void temporaries_avoid_folder(void);

void temporaries_remove(void);
