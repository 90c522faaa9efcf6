// What the files that a build leaves behind are called.
#pragma once

#include "driver/request.h"
#include "lib/base/map.h"

// The path with its suffix replaced, as a new string.
char *with_suffix(const char *path, const char *suffix);

// In the two below, `taken` holds the names given out so far. A name that would replace an input
// is reported.

// For what the last stage makes of a source file.
const char *name_final_file(const Request *request, Map *taken, const char *source,
                            const char *suffix);

// What the files of coverage are called, without their suffixes.
char *name_coverage_files(const Request *request, const char *source);

// For a file between two stages that -save-temps keeps.
const char *name_saved_file(const Request *request, Map *taken, const char *source,
                            const char *suffix);

// False for NULL, standard output and devices.
bool is_file_name(const char *output);
