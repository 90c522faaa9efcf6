#include "cc1/sema/messages/headers.h"

#include "cc1/sema/unit.h"

// When a header declares a name. With _GNU_SOURCE defined, it always does.
typedef enum Availability { ALWAYS, SINCE_C99, BY_DEFAULT, WITH_GNU_SOURCE } Availability;

static bool is_available(Availability availability) {
    return availability == ALWAYS || (availability == SINCE_C99 && is_at_least(C99)) ||
           (availability == BY_DEFAULT && options.dialect.is_gnu);
}

// The first header that would declare the word wins, and failing that one that would with
// _GNU_SOURCE.
static void consider(HeaderHint *best, const char *word, const char *header,
                     Availability availability, const char *words) {
    bool is_better = is_available(availability) || availability == WITH_GNU_SOURCE;
    if ((!best->header || (best->needs_gnu_source && is_better)) && strstr(words, word))
        *best = (HeaderHint){header, !is_available(availability)};
}

// The rows become calls, since a table of pointers would have to be relocated at every start.
static HeaderHint search(const char *name, const char *tag) {
    HeaderHint best = {0};
#define NAMES(...) consider(&best, name, __VA_ARGS__);
#define TAGS(...) consider(&best, tag, __VA_ARGS__);
#include "cc1/sema/messages/header_names.def"
#undef NAMES
#undef TAGS
    return best;
}

const HeaderHint *find_header(const char *name) {
    static const char keyword[] = "struct ", nothing[] = "?";
    static HeaderHint hint;
    bool is_tag = starts_with(name, keyword);
    char *word = format_string(" %s ", is_tag ? name + strlen(keyword) : name);
    hint = is_tag ? search(nothing, word) : search(word, nothing);
    free(word);
    return hint.header ? &hint : NULL;
}
