#include "cpp/copy.h"

#include "cpp/directive.h"
#include "cpp/expand.h"
#include "cpp/lexer.h"
#include "cpp/printer.h"
#include "cpp/report.h"
#include "cpp/traditional.h"

static ALWAYS_INLINE bool is_special_word(const Preprocessor *pp, Text word) {
    if (LIKELY(!may_be_watched(pp, word)))
        return false;
    const Name *name = find_name(&pp->names, word);
    return name && (name->macro || name->is_poisoned);
}

static inline bool may_start_comment(const char *at) {
    return *at == '/' && (at[1] == '*' || at[1] == '/' || at[1] == '\\');
}

// Looks only at where words start, a block at a time, up to a special word or byte. `at` is at the
// start of a token, but the result need not be.
static const char *skim(const Preprocessor *pp, const char *at) {
    for (unsigned in_word = 0;; at += BLOCK_SIZE) {
        Sixteen block = load_block(at);
        unsigned words = word_bytes(block), special = special_bytes(block);
        unsigned before_special = (special & -special) - 1;
        unsigned starts = words & ~(words << 1 | in_word) & before_special;
        for (; starts; starts &= starts - 1) {
            const char *word = at + __builtin_ctz(starts);
            if (is_special_word(pp, (Text){word, skip_word(word) - word}))
                return word;
        }
        if (special)
            return at + __builtin_ctz(special);
        in_word = words >> (BLOCK_SIZE - 1);
    }
}

// Passes one token, unless it needs more than copying.
static const char *skip_plain_token(Preprocessor *pp, const char *at) {
    const char *end = simple_identifier_end(at);
    if (end)
        return is_special_word(pp, (Text){at, end - at}) ? at : end;
    if ((uint8_t)*at < ' ' || *at == '\\' || may_start_comment(at))
        return at;
    Lexeme lexeme = scan_lexeme(&pp->scanner, at, pp->reader->source->limit);
    bool is_plain = lexeme.spelling.bytes == at && lexeme.kind != TOKEN_IDENTIFIER &&
                    lexeme.kind != TOKEN_UNCLOSED;
    return is_plain ? lexeme.end : at;
}

// Passes the tokens and blanks that can go to the output just as they are. Skimming may stop inside
// a token, so we go back to a sure boundary and scan from there.
static const char *skip_plain_text(Preprocessor *pp, const char *at) {
    for (;;) {
        const char *stop = skim(pp, at);
        if (*stop == '\n')
            return stop;
        const char *boundary = boundary_before(at, stop);
        if (boundary == stop && is_identifier_start(*stop) && *stop != '$')
            return stop;
        for (const char *next = boundary; (at = next) <= stop;)
            if ((next = skip_plain_token(pp, at)) == at)
                return at;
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
        if (UNLIKELY(pp->options->is_traditional)) {
            reader->cursor = line;
            if (*line != '#' || !run_directive(pp))
                copy_traditional_line(pp);
        } else if (!hash_end(pp, at) || !run_directive(pp)) {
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
