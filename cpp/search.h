// Finding headers. A failed open is among the dearest things that the preprocessor does, so every
// answer is remembered, and a folder without sys/ is asked for nothing more below sys/.
#pragma once

#include "cpp/preprocessor.h"

typedef struct HeaderName {
    const char *path; // without its quotes or brackets
    bool is_angled;
    Token token; // for messages
} HeaderName;

typedef struct Header {
    Source *source;  // NULL if it was not found
    int next_folder; // where #include_next would go on
    bool is_system;
} Header;

// Makes the list of folders from the options and the environment.
void search_start(Preprocessor *pp);

// Looks for "name" beside the current file first, and then for either form along the list.
Header find_header(Preprocessor *pp, HeaderName name, bool is_next);

// Adds notes to the error about a missing header, if some file could be the one that was meant.
void suggest_header(Preprocessor *pp, HeaderName name);

// From malloc. An empty `folder` is the current one.
char *join_path(const char *folder, const char *name);
