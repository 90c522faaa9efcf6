// Messages from passes that run on many threads. They are held back, and printed in the order of
// the input files, so that a link says the same thing however its work was shared out.
#pragma once

#include "ld/link.h"
#include "lib/diag/diag.h"

enum { MOST_MESSAGES = 20 }; // of one kind

// Reports what is wrong with a file, in words that follow its name. Returns false, so that a
// reader can give up with `return refuse(...)`.
COLD PRINTF_LIKE(2) bool refuse(const InputFile *file, const char *format, ...);
COLD bool damaged(const InputFile *file, const char *fault);

// A message about a place in a section. It is printed with the source line, if that is known.
COLD PRINTF_LIKE(4) void defer(Severity severity, const InputSection *section, uint64_t offset,
                               const char *format, ...);

// Prints what was held back. If there has been any error, the link ends here.
void finish_pass(const Link *link);

// The same, but errors that were printed at once, and that leave our tables sound, do not end it.
void stop_if_refused(const Link *link);

// A symbol's name as the user wrote it, as a new string.
const char *show_symbol(const Link *link, const Symbol *symbol);
const char *show_name(const Link *link, Text name);

// The C++ spelling of a name, from malloc, or NULL if it is not a mangled one.
char *demangle(Text name);
