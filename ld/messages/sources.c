// Outside all brackets, a name that follows a type is being declared. What comes next, and the
// keywords before it, tell whether that is a definition.
#include "ld/messages/sources.h"

#include "lib/c/characters.h"

typedef struct Skimmer {
    const char *at;
    unsigned depth;      // of brackets
    unsigned conditions; // that are open
} Skimmer;

static void skip_literal(Skimmer *skimmer) {
    char quote = *skimmer->at++;
    while (*skimmer->at && *skimmer->at != quote && *skimmer->at != '\n')
        skimmer->at += skimmer->at[0] == '\\' && skimmer->at[1] ? 2 : 1;
    skimmer->at += *skimmer->at == quote;
}

// Stops short at a comment, which may go on for lines.
static void skip_directive(Skimmer *skimmer) {
    const char *at = skimmer->at + 1 + strspn(skimmer->at + 1, " \t");
    skimmer->conditions += starts_with(at, "if");
    skimmer->conditions -= starts_with(at, "endif") && skimmer->conditions;
    for (; *at && *at != '\n' && !starts_with(at, "/*"); at++)
        at += starts_with(at, "\\\r\n") ? 2 : starts_with(at, "\\\n");
    skimmer->at = at;
}

static bool skip_gap(Skimmer *skimmer) {
    const char *at = skimmer->at;
    if (starts_with(at, "/*")) {
        const char *end = strstr(at + 2, "*/");
        skimmer->at = end ? end + 2 : strchr(at, '\0');
    } else if (starts_with(at, "//")) {
        skimmer->at = strchrnul(at, '\n');
    } else if (*at == '#') {
        skip_directive(skimmer);
    } else if (*at == '"' || *at == '\'') {
        skip_literal(skimmer);
    } else if (*at == '\n' || is_blank(*at)) {
        skimmer->at++;
    }
    return skimmer->at != at;
}

// The next word or mark outside all brackets. An opening bracket stands for its whole group.
static Text next_token(Skimmer *skimmer) {
    for (;;) {
        while (skip_gap(skimmer))
            continue;
        const char *start = skimmer->at;
        if (!*start)
            return (Text){start, 0};
        while (is_identifier_part(*skimmer->at++) && is_identifier_part(*skimmer->at))
            continue;
        bool is_outside = !skimmer->depth;
        skimmer->depth += strchr("([{", *start) != NULL;
        skimmer->depth -= strchr(")]}", *start) && skimmer->depth;
        if (is_outside)
            return (Text){start, skimmer->at - start};
    }
}

// The name has just been read.
static bool is_definition(Skimmer skimmer, bool is_extern) {
    Text next = next_token(&skimmer);
    if (text_is(next, "("))
        return text_is(next_token(&skimmer), "{");
    return !is_extern && next.length && strchr("=;,[", *next.bytes);
}

static bool is_tag_keyword(Text word) {
    return text_is(word, "struct") || text_is(word, "union") || text_is(word, "enum");
}

bool source_defines(const char *source, Text name) {
    Skimmer skimmer = {.at = source};
    bool is_private = false, is_extern = false, is_in_value = false;
    for (Text token, previous = {0}; (token = next_token(&skimmer)).length; previous = token) {
        if (text_is(token, ";") || (text_is(token, "{") && text_is(previous, "(")))
            is_private = is_extern = is_in_value = false;
        is_private |=
            text_is(token, "static") || text_is(token, "inline") || text_is(token, "typedef");
        is_extern |= text_is(token, "extern");
        is_in_value = text_is(token, "=") || (is_in_value && !text_is(token, ","));
        if (!text_equal(token, name) || is_in_value || is_tag_keyword(previous))
            continue;
        if (is_private)
            return false;
        if (!skimmer.conditions && is_definition(skimmer, is_extern))
            return true;
    }
    return false;
}
