// The answers to __has_builtin and __has_attribute, taken from the compiler's own tables.
#pragma once

#include "lib/base/text.h"

bool has_builtin(Text name);

// The date of a standard attribute, 1 for one of GNU's, or 0. `scope` is empty or what stood
// before "::". Without a scope, GNU's count only where `allows_bare_gnu` says so.
unsigned attribute_version(Text scope, Text name, bool allows_bare_gnu);
