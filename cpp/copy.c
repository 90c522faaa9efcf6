#include "cpp/copy.h"

#include "cpp/directive.h"
#include "cpp/expand.h"
#include "cpp/lexer.h"
#include "cpp/printer.h"
#include "cpp/report.h"

static bool is_special_word(const Preprocessor *pp, Text word) {
    if (LIKELY(!may_be_watched(pp, word)))
        return false;
    const Name *name = interner_find(&pp->names, word);
    return name && (name->macro || name->is_poisoned);
}

// Passes the tokens and blanks that can go to the output just as they are.
static const char *skip_plain_text(Preprocessor *pp, const char *at) {
    for (;;) {
        while (has_role(*at, ROLE_ALONE | ROLE_BLANK))
            at++;
        const char *end = simple_identifier_end(at);
        if (end) {
            if (is_special_word(pp, (Text){at, end - at}))
                return at;
        } else {
            bool may_be_comment = *at == '/' && (at[1] == '*' || at[1] == '/' || at[1] == '\\');
            if ((uint8_t)*at < ' ' || *at == '\\' || may_be_comment)
                return at;
            Lexeme lexeme = scan_lexeme(&pp->scanner, at, pp->reader->source->limit);
            if (lexeme.spelling.bytes != at || lexeme.kind == TOKEN_IDENTIFIER ||
                lexeme.kind == TOKEN_UNCLOSED)
                return at;
            end = lexeme.end;
        }
        at = end;
    }
}

static void warn_of_trigraphs(Preprocessor *pp, const char *at, const char *end) {
    for (; (at = memchr(at, '?', end - at)); at++)
        if (trigraph_at(at))
            warn_at(pp, WARNING_TRIGRAPHS, span_at(pp, at, 3),
                    "trigraph '%.3s' ignored; with -trigraphs it would mean '%c'", at,
                    trigraph_at(at));
}

// Returns where the copying stopped. Blanks at the end are left for the printer to fill in, which
// it does only if something follows them.
static const char *copy_plain_text(Preprocessor *pp, const char *start) {
    const char *stop = skip_plain_text(pp, start), *end = stop;
    if (!is_identifier_start(*stop) || pp->printer.keeps_lines_whole)
        while (end > start && has_role(end[-1], ROLE_BLANK))
            end--;
    if (end > start)
        print_source(pp, start, end, (Text){start, end - start});
    if (UNLIKELY(pp->looks_for_trigraphs))
        warn_of_trigraphs(pp, start, end);
    pp->printer.passed_space |= end != stop;
    return stop;
}

// For -C.
static const char *copy_comments(Preprocessor *pp, const char *at) {
    for (;;) {
        const char *start = at;
        while (is_blank(*start))
            start++;
        const char *end = comment_end(pp, start);
        if (!end)
            return at;
        Buffer *comment = empty_scratch(pp);
        put_without_splices(comment, (Text){start, end - start});
        pp->printer.passed_space = true;
        print_comment(pp, start, end, (Text){comment->bytes, comment->length});
        at = end;
    }
}

// When the compiler is known to follow, it reports an open quote, and once is enough.
static void copy_or_expand_token(Preprocessor *pp, const char *at) {
    pp->reader->cursor = at;
    Token token = lex(pp);
    if (token.name->macro && expand_into_output(pp, token))
        return;
    if (!pp->options->writes_notes)
        check_quote(pp, token);
    print_source(pp, at, pp->reader->cursor, token_text(token));
}

static void copy_line(Preprocessor *pp, const char *at) {
    begin_text_line(pp);
    for (;;) {
        at = copy_plain_text(pp, at);
        if (UNLIKELY(pp->options->keeps_comments))
            at = copy_comments(pp, at);
        const char *next = skip_space(pp, at);
        if (is_line_end(next)) {
            pp->reader->cursor = next;
            return;
        }
        if (next == at) {
            copy_or_expand_token(pp, at);
            next = pp->reader->cursor;
        } else {
            pp->printer.passed_space |= next != skip_splices(at);
        }
        at = next;
    }
}

void copy_source(Preprocessor *pp) {
    Reader *reader = pp->reader;
    for (;;) {
        const char *line = reader->cursor, *at = skip_space(pp, line);
        if (!reader->first_token && !is_line_end(at))
            reader->first_token = at;
        reader->cursor = at;
        if (!hash_end(pp, at) || !run_directive(pp)) {
            if (UNLIKELY(pp->options->keeps_comments))
                copy_line(pp, line + strspn(line, " \t"));
            else if (!is_line_end(at))
                copy_line(pp, at);
        }
        if (!*reader->cursor)
            break;
        reader->cursor++;
    }
    close_conditions(pp);
}
