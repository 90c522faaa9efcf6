// The names that a repeated option such as -K or -R has collected. A zeroed NameSet is empty.
#pragma once

#include "lib/base/map.h"
#include "lib/base/vector.h"

typedef struct NameSet {
    Map names;        // all of them, as they were written
    Strings patterns; // those that mean something else as a shell pattern
} NameSet;

void name_set_add(NameSet *set, const char *name);

static inline bool name_set_is_empty(const NameSet *set) {
    return !set->names.count;
}

bool name_set_search(const NameSet *set, const char *name, bool allows_patterns);

// With `allows_patterns`, * ? and [] work as in the shell, and "!PATTERN" makes an exception.
// Every symbol is looked for in several sets, and most sets are empty.
static inline bool name_set_has(const NameSet *set, const char *name, bool allows_patterns) {
    return !name_set_is_empty(set) && name_set_search(set, name, allows_patterns);
}
