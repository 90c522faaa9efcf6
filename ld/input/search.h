// Finding files: libraries by their short names, and the files that scripts name.
#pragma once

#include "ld/link.h"

// Adds the system's folders after those of -L.
void complete_search_path(Options *options);

// A path that starts with '=' or $SYSROOT is under the sysroot.
const char *expand_sysroot(const Options *options, const char *path);

// These return a new string, or NULL.
const char *find_on_search_path(const Options *options, const char *name);
const char *find_library(const Options *options, const char *name, bool static_only);

// Every file that -lNAME could mean, best first.
typedef struct LibrarySearch {
    const Options *options;
    const char *name;
    bool static_only, is_traced;
    size_t tried;        // two for each folder: the shared library, then the archive
    Strings gcc_folders; // listed only once the search path has run out
} LibrarySearch;

const char *next_library(LibrarySearch *search);

// What an ELF file, an archive or a script says that it is for; or NULL.
const Target *target_of_file(const char *bytes, size_t size);

// Whether a shared library, an archive or a script that stands for them is for another processor.
bool is_for_another_machine(const char *bytes, size_t size);

// Where to look for a file that the script at `script_path` names.
const char *find_for_script(const Options *options, const char *script_path, const char *name);
