#include "cpp/feature_tests.h"

#include "lib/c/characters.h"

#include <stdlib.h>

// Each list is one string, since a table of pointers would have to be relocated at every start.
static const char builtins[] = " "
#define BUILTIN(id, name, kind, ...) name " " #kind " "
#include "lib/c/builtins.def"
#undef BUILTIN
    ;

static const char gnu_attributes[] = " "
#define ATTRIBUTE(id, name, ...) name " "
#include "lib/c/attributes.def"
#undef ATTRIBUTE
    ;

static const struct {
    const char *name;
    unsigned version;
} standard_attributes[] = {
#define STANDARD_ATTRIBUTE(name, id, version) {name, version},
#include "lib/c/standard_attributes.def"
#undef STANDARD_ATTRIBUTE
};

static bool is_listed(const char *list, const char *prefix, Text name, const char *suffix) {
    char *entry = format_string(" %s%.*s %s", prefix, TEXT_ARGUMENTS(name), suffix);
    bool is_found = strstr(list, entry);
    free(entry);
    return is_found;
}

// An atomic operation on a value has a form for each size, such as __atomic_load_4.
static bool is_sized_atomic(Text name) {
    static const char sizes[] = " 1 2 4 8 16 ";
    const char *mark = memrchr(name.bytes, '_', name.length);
    Text stem = {name.bytes, mark ? mark - name.bytes : 0};
    if (!mark || !is_listed(sizes, "", (Text){mark + 1, name.length - stem.length - 1}, ""))
        return false;
    if (starts_with(stem.bytes, "__sync_"))
        return !text_is(stem, "__sync_synchronize") && is_listed(builtins, "", stem, "");
    return starts_with(stem.bytes, "__atomic_") &&
           (is_listed(builtins, "", stem, "GENERIC ") || text_is(stem, "__atomic_load") ||
            text_is(stem, "__atomic_store") || text_is(stem, "__atomic_exchange") ||
            text_is(stem, "__atomic_compare_exchange"));
}

// A function of the C library that the compiler knows counts under its plain name too.
bool has_builtin(Text name) {
    return (name.bytes[0] == '_' && is_listed(builtins, "", name, "")) ||
           is_listed(builtins, "__builtin_", name, "LIBRARY ") || is_sized_atomic(name);
}

unsigned attribute_version(Text scope, Text name, bool allows_bare_gnu) {
    name = without_underscores(name);
    if (scope.length)
        return text_is(without_underscores(scope), "gnu") &&
               is_listed(gnu_attributes, "", name, "");
    for (size_t i = 0; i < COUNT_OF(standard_attributes); i++)
        if (text_is(name, standard_attributes[i].name))
            return standard_attributes[i].version;
    return allows_bare_gnu && is_listed(gnu_attributes, "", name, "");
}
