// Files that are not in the link, but might have been: where to look for a missing definition.
#pragma once

#include "ld/input/archive.h"

typedef struct Candidate {
    const char *advice;   // what to add to the command line
    InputFile *file;      // an object or a shared library, or else...
    ArchiveFile *archive; // ...an archive, or else...
    const char *source;   // ...the text of a C file
} Candidate;

typedef VECTOR(Candidate) Candidates;

// The objects and libraries in the folders that the user's own objects are in.
Candidates find_neighbours(const Link *link);

// The C files there that were not compiled for this link, and are not programs of their own.
Candidates find_sources(const Link *link);

// What -lc and -lm would link.
Candidates find_c_libraries(const Link *link);

// Every library that -l could name.
Candidates find_all_libraries(const Link *link);

// The name of the file or member that defines the symbol, or NULL.
const char *find_definer(const Candidate *candidate, Text name);
