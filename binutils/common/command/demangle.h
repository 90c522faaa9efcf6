// Turning the names that C++, Rust and D compilers give to symbols back into source form.
#pragma once

#include "lib/base/common.h"

// Takes the argument of --demangle=STYLE, or NULL. An unknown style ends the program.
void demangle_choose_style(const char *style);

// A zeroed one gives the form that listings use.
typedef struct Demangling {
    bool omits_parameters, is_verbose, takes_types, has_no_depth_limit;
} Demangling;

// A new string, or NULL unless the whole name is a mangled one.
char *demangle_as(const char *name, Demangling how);

// A new string, or NULL if the name is not mangled. A suffix such as @plt or @@VERSION is kept.
char *demangle(const char *name);
