// Telling the user why a link failed and how to mend it, and tracing the inputs on request. None of
// this costs anything until it is needed.
#pragma once

#include "ld/link.h"

// finish.c. Prints what was held back. If there has been any error, the link ends here.
void finish_pass(const Link *link);

// The same, but errors that were printed at once, and that leave our tables sound, do not end it.
void stop_if_refused(const Link *link);

// files.c
void report_unreadable(const Link *link, const char *path, int error_number);
void report_missing_library(const Link *link, const Request *request);
void trace_file(const Link *link, const char *name);
void trace_symbol(const Link *link, const Symbol *symbol, const InputFile *file, bool defines);

// duplicates.c. The file's symbol at `index` is the second definition.
void report_duplicate(Link *link, const Symbol *symbol, const InputFile *file, uint32_t index);

// For --warn-common, before the file's definition meets that of `symbol`.
void report_common(const Link *link, const Symbol *symbol, const InputFile *file, uint32_t index);

// protection.c. A pass, for when the segments are known.
void check_writable_code(const Link *link);

// uses.c
void read_notices(Link *link);
void report_uses(Link *link);
void report_missing_symbols(Link *link);
void report_absolute_address(const Link *link, const InputSection *section,
                             const Relocation *relocation);

// hints.c. Adds notes on why a symbol is undefined.
typedef struct Detective Detective;
Detective *new_detective(const Link *link);
void explain_undefined(Detective *detective, const Symbol *symbol, const InputFile *user);
bool explain_local_definition(const Link *link, const Symbol *symbol);

// usual_script.c, for --verbose. Scripts learn the search path from its SEARCH_DIR lines.
void put_usual_script(Buffer *out, const Link *link);
void put_search_path(Buffer *out, const Link *link);
