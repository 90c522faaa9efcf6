// Notes about the macro that produced a piece of text: where it is defined, and whether a space in
// its definition has turned its parameters into text.
#include "lib/c/characters.h"
#include "lib/c/origin_state.h"

// The macro's name in its #define. Without a column if the file no longer has it.
static Place place_of_definition(Origins *origins, const NotedMacro *macro) {
    Place place = {macro->file, macro->line, .width = strlen(macro->name)};
    const char *word = load_source_line(&origins->user_files, &place)
                           ? find_word(place.source, text_of("define"))
                           : NULL;
    const char *name = NULL;
    if (word && *macro->name) {
        word += strlen("define");
        name = find_word((Text){word, place.source.bytes + place.source.length - word},
                         text_of(macro->name));
    }
    if (name)
        place.column = name - place.source.bytes + 1;
    else
        place.source = (Text){0};
    return place;
}

static Text without_leading_blanks(const char *at, const char *end) {
    while (at < end && is_blank(*at))
        at++;
    return (Text){at, end - at};
}

// The rest of the line after the underlined part, from its first character that is not blank.
static Text text_after(Place place) {
    size_t start = MIN((size_t)place.column - 1 + place.width, place.source.length);
    return without_leading_blanks(place.source.bytes + start,
                                  place.source.bytes + place.source.length);
}

static bool opens_parenthesis(Text text) {
    return text.length && text.bytes[0] == '(';
}

// Whether this is a list of names in parentheses, and then a body that uses the first of them.
static bool looks_like_parameters(Text text) {
    const char *end = text.bytes + text.length;
    const char *close = opens_parenthesis(text) ? memchr(text.bytes, ')', text.length) : NULL;
    if (!close)
        return false;
    for (const char *at = text.bytes + 1; at < close; at++)
        if (!is_identifier_part(*at) && !is_blank(*at) && *at != ',' && *at != '.')
            return false;
    Text body = without_leading_blanks(close + 1, end);
    Text first = {without_leading_blanks(text.bytes + 1, close).bytes, 0};
    while (is_identifier_part(first.bytes[first.length]))
        first.length++;
    bool goes_on = end[-1] == '\\';
    return body.length && (!first.length || goes_on || find_word(body, first));
}

// `#define MAX (a, b) ...` defines a macro without parameters, though it is then used with some.
static void explain_space(Origins *origins, uint32_t offset, NotedMacro *macro, Place definition) {
    if (macro->was_explained || macro->is_system || !definition.column)
        return;
    Text rest = text_after(definition);
    size_t after_name = definition.column - 1 + definition.width;
    size_t blanks = rest.bytes - definition.source.bytes - after_name;
    if (!blanks || !looks_like_parameters(rest) ||
        !opens_parenthesis(text_after(origin_place(origins, offset, offset + 1))))
        return;
    macro->was_explained = true;
    definition.column = after_name + 1;
    definition.width = blanks;
    diag_report(SEVERITY_NOTE, &definition,
                "this space makes the parameters part of the macro's text; write '%s(' without it",
                macro->name);
}

// How a system header uses an argument is seldom what is wrong with that argument.
void origin_report_macro(Origins *origins, uint32_t offset) {
    const Segment *segment = origin_segment(origins, offset);
    NotedMacro *macro = macro_of(&origins->notes, segment);
    if (!macro || (macro->is_system && segment->kind == NOTE_ARGUMENT))
        return;
    if (!macro->line) {
        if (!macro->is_system)
            report_note("expanded from macro '%s', defined on the command line", macro->name);
        return;
    }
    Place definition = place_of_definition(origins, macro);
    diag_report(SEVERITY_NOTE, &definition, "expanded from macro '%s'", macro->name);
    explain_space(origins, offset, macro, definition);
}
