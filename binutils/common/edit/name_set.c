#include "binutils/common/edit/name_set.h"

#include <fnmatch.h>

void name_set_add(NameSet *set, const char *name) {
    map_put(&set->names, text_of(name), set);
    if (name[0] == '!' || strpbrk(name, "*?[\\"))
        VECTOR_PUSH(set->patterns, name);
}

bool name_set_search(const NameSet *set, const char *name, bool allows_patterns) {
    bool found = map_get(&set->names, text_of(name));
    for (size_t i = 0; allows_patterns && i < set->patterns.count; i++) {
        const char *pattern = set->patterns.items[i];
        if (pattern[0] == '!' && fnmatch(pattern + 1, name, 0) == 0)
            return false;
        found = found || (pattern[0] != '!' && fnmatch(pattern, name, 0) == 0);
    }
    return found;
}
