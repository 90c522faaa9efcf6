// An exact name beats a pattern, and any other pattern beats a lone "*". Of two exact names the
// first counts. Among patterns, global beats local, and a later version beats an earlier one.
#include "ld/script/symbol_list.h"

#include "ld/names.h"

static int compare_wildcards(const void *left, const void *right) {
    const VersionPattern *a = left, *b = right;
    int by_breadth = string_equal(a->glob.text, "*") - string_equal(b->glob.text, "*");
    return by_breadth ? by_breadth : b->version - a->version;
}

void index_patterns(SymbolList *list) {
    for (size_t i = 0; i < list->patterns.count; i++) {
        VersionPattern *pattern = &list->patterns.items[i];
        list->has_cxx |= pattern->is_cxx;
        if (!is_literal(&pattern->glob)) {
            VECTOR_PUSH(list->wildcards, *pattern);
            continue;
        }
        Map *names = pattern->is_cxx ? &list->cxx_names : &list->names;
        void **slot = map_slot(names, text_of(pattern->glob.text));
        if (!*slot || ((VersionPattern *)*slot)->version == VER_NDX_LOCAL)
            *slot = pattern;
    }
    VECTOR_SORT(list->wildcards, compare_wildcards);
}

const VersionPattern *match_name(const SymbolList *list, const char *name) {
    char *demangled = list->has_cxx ? demangle(text_of(name)) : NULL;
    const char *cxx_name = demangled ? demangled : name;
    const VersionPattern *found = map_get(&list->names, text_of(name));
    const VersionPattern *rival =
        list->has_cxx ? map_get(&list->cxx_names, text_of(cxx_name)) : NULL;
    if (rival && (!found || rival < found))
        found = rival;
    for (size_t i = 0; i < list->wildcards.count && !found; i++) {
        const VersionPattern *pattern = &list->wildcards.items[i];
        if (glob_matches(&pattern->glob, pattern->is_cxx ? cxx_name : name))
            found = pattern;
    }
    free(demangled);
    return found;
}
