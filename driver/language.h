// The kinds of input file, and the stages that each goes through.
#pragma once

#include "driver/request.h"

// Both report an error for a language that mini does not compile.
Language language_named(const char *name);
Language language_of_file(const char *path);

bool language_needs_stage(Language language, Stage stage);

// Whether people write files with this suffix, which then cannot be made again.
bool is_source_name(const char *path);

// The last dot of a path's base name and what follows it, or the empty end of the path.
const char *path_suffix(const char *path);
