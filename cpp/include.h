// #include. An included file is preprocessed by a recursive call, with its Reader on the C stack.
#pragma once

#include "cpp/search.h"

void run_include(Preprocessor *pp, Token directive); // and #include_next

// Reads <name> or "name", or macros that make one. After a mistake, reports it and returns false.
bool read_header_name(Preprocessor *pp, HeaderName *name);

// Reports a file that was not found and ends the program, unless -MG allows it to be missing.
void report_missing(Preprocessor *pp, HeaderName name, bool is_header);

// Preprocesses a header that was found, unless its guard or #pragma once says not to.
void include_header(Preprocessor *pp, Header header);

// For #pragma once.
void include_only_once(Preprocessor *pp, Source *source);

// Makes `reader` the current one, at the start of the source.
void start_reader(Preprocessor *pp, Reader *reader, Source *source);
