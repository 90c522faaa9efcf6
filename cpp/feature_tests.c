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

// A function of the C library that the compiler knows counts under its plain name too.
bool has_builtin(Text name) {
    return name.bytes[0] == '_' ? is_listed(builtins, "", name, "")
                                : is_listed(builtins, "__builtin_", name, "LIBRARY ");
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
