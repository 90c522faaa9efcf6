// Symbols' names, as messages and views show them.
#pragma once

#include "ld/link.h"

// A symbol's name as the user wrote it, as a new string.
const char *show_symbol(const Link *link, const Symbol *symbol);
const char *show_name(const Link *link, Text name);

// The C++ spelling of a name, from malloc, or NULL if it is not a mangled one.
char *demangle(Text name);
