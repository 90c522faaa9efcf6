// What gcc 12 would make of the name in a -W option. A name may have a value, as "format=2" has.
#pragma once

#include "lib/base/text.h"

typedef enum NameStanding {
    NAME_UNKNOWN,
    NAME_WITH_BAD_VALUE, // or without one that it needs
    NAME_OF_OTHER_LANGUAGE,
    NAME_OF_C,
} NameStanding;

// The name without its value.
static inline Text warning_stem(const char *name) {
    return (Text){name, strcspn(name, "=")};
}

// Unless it `needs_value`, the name may stop at its '=', as in -Wno-error=format=.
NameStanding warning_name_standing(const char *name, bool needs_value);

// Whether it is one of the names that take a level or a size, followed by '='.
bool warning_name_has_number(const char *name);

// A number of bytes, perhaps with a unit such as kB or MiB.
bool parse_warning_size(const char *text, uint64_t *size);

// For messages. The first gives a new string that says what a NAME_WITH_BAD_VALUE takes. The second
// gives an empty text if no name is near.
char *warning_values(const char *name);
Text nearest_warning_name(const char *name);
