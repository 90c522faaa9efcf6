#include "cpp/report.h"

#include "lib/c/origin.h"

// #line affects only the file being read. Other files are shown under their real names.
static Place place_of(const Preprocessor *pp, Token token) {
    const Source *source = source_holding(&pp->sources, token.location);
    const char *at = source->start + (token.location - source->base);
    if (!source->is_file)
        return (Place){.file = source->path};
    bool is_current = source == pp->reader->source;
    Position position = is_current ? pp->reader->position : source_beginning(source);
    move_position(&position, source, at);
    if (is_current) // so that many messages cost one pass over the file
        pp->reader->position = position;
    const char *end = memchr(at, '\n', source->limit - at);
    return (Place){is_current ? pp->reader->shown_name : source->path,
                   position.line,
                   at - position.line_start + 1,
                   token.name->spelling.length,
                   {position.line_start, (end ? end : source->limit) - position.line_start}};
}

// Through a header that includes itself, the same line would be listed hundreds of times.
static void report_includers(Preprocessor *pp) {
    enum { MOST_LISTED = 16 };

    if (pp->reader->source == pp->last_reported_source)
        return;
    pp->last_reported_source = pp->reader->source;
    unsigned listed = 0;
    for (Reader *reader = pp->reader->includer; reader; reader = reader->includer, listed++)
        if (listed < MOST_LISTED || !reader->includer)
            report_includer(reader->shown_name, line_at(reader, reader->cursor), !listed,
                            !reader->includer);
}

static Place begin_message(Preprocessor *pp, Token token) {
    report_includers(pp);
    return place_of(pp, token.flags & FLAG_FROM_MACRO ? pp->expander.use : token);
}

static void end_message(Preprocessor *pp, Token token) {
    if (token.flags & FLAG_FROM_MACRO && token.location != pp->expander.use.location)
        note_at(pp, token, "expanded from macro '%s'", token_string(pp->expander.use));
}

static void report_error_list(Preprocessor *pp, Token token, const char *format,
                              va_list arguments) {
    Place place = begin_message(pp, token);
    diag_report_list(SEVERITY_ERROR, &place, NULL, format, arguments);
    end_message(pp, token);
}

void error_at(Preprocessor *pp, Token token, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_error_list(pp, token, format, arguments);
    va_end(arguments);
}

void fatal_at(Preprocessor *pp, Token token, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_error_list(pp, token, format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void note_at(Preprocessor *pp, Token token, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Place place = place_of(pp, token);
    diag_report_list(SEVERITY_NOTE, &place, NULL, format, arguments);
    va_end(arguments);
}

bool warn_at(Preprocessor *pp, Warning warning, Token token, const char *format, ...) {
    if (!warning_is_enabled(warning) || (pp->reader->is_system && warning != WARNING_CPP))
        return false;
    va_list arguments;
    va_start(arguments, format);
    Place place = begin_message(pp, token);
    warning_report_list(warning, &place, format, arguments);
    end_message(pp, token);
    va_end(arguments);
    return true;
}

void error_expected(Preprocessor *pp, Token token, const char *what) {
    uint32_t code = 0;
    const Lookalike *lookalike =
        decode_utf8(token_string(token), &code) ? find_lookalike(code) : NULL;
    if (token.kind == TOKEN_END)
        error_at(pp, token, "expected %s at the end of the line", what);
    else if (lookalike && *lookalike->replacement)
        error_at(pp, token, "expected %s, but this is the %s (U+%04X); type '%s' instead", what,
                 lookalike->name, code, lookalike->replacement);
    else if (lookalike)
        error_at(pp, token, "expected %s, but here is an invisible %s (U+%04X); delete it", what,
                 lookalike->name, code);
    else
        error_at(pp, token, "expected %s before '%s'", what, token_string(token));
}

Token span_at(Preprocessor *pp, const char *at, size_t width) {
    return (Token){name_of(pp, (Text){at, width}), location_of(pp->reader, at),
                   .kind = TOKEN_STRAY};
}

void warn_at_line(Warning warning, const char *file, uint32_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    warning_report_list(warning, &(Place){file, .line = line}, format, arguments);
    va_end(arguments);
}
