// Running a build, and reading what it made into the model.
#pragma once

#include "binutils/explain/model.h"

// `arguments` are for mini-cc. The files are left in `kept_folder`, unless it is NULL. A stage
// that fails is reported, and the model then goes as far as the build did.
void build_and_read(Build *build, Strings arguments, const char *kept_folder);

// modules.c. A failure is reported, and gives NULL.
Module *module_open(const char *name, Text contents);

// sources.c. The source that a path names, or NULL if the build did not use it.
const Source *find_source(const Build *build, const char *path);
