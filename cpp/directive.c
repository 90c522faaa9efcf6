#include "cpp/directive.h"

#include "cpp/embed.h"
#include "cpp/expand.h"
#include "cpp/include.h"
#include "cpp/lexer.h"
#include "cpp/printer.h"
#include "cpp/report.h"
#include "cpp/token_list.h"
#include "lib/base/spelling.h"
#include "lib/c/literal.h"

enum { LAST_C90_LINE = 32767, LAST_LINE = INT32_MAX };

static void check_line_end(Preprocessor *pp, Token directive, Token token, Warning warning) {
    if (token.kind == TOKEN_END)
        return;
    warn_at(pp, warning, token, "extra tokens at the end of #%s", token_string(directive));
    discard_waiting_tokens(pp);
    pp->reader->cursor = skip_line(pp, pp->reader->cursor);
}

void expect_line_end(Preprocessor *pp, Token directive, Warning warning) {
    check_line_end(pp, directive, lex(pp), warning);
}

void expect_expanded_line_end(Preprocessor *pp, Token directive) {
    check_line_end(pp, directive, next_expanded(pp), WARNING_CONSTRAINT);
}

static bool is_plain_string(Token token) {
    return token.kind == TOKEN_STRING && token_string(token)[0] == '"';
}

char *string_contents(Token string) {
    Buffer contents = {0};
    decode_string(token_text(string), ENCODING_PLAIN, &contents);
    return buffer_string(&contents);
}

static bool read_line_number(Preprocessor *pp, Token token, uint32_t *line) {
    uint64_t value = 0;
    const char *digit = token_string(token);
    for (; is_digit(*digit) || *digit == '\''; digit++)
        if (*digit != '\'' && value <= LAST_LINE)
            value = value * 10 + digit_value(*digit);
    if (token.kind != TOKEN_NUMBER || *digit) {
        error_expected(pp, token, "a line number in decimal");
        return false;
    }
    if (value > LAST_LINE)
        warn_at(pp, WARNING_CONSTRAINT, token, "line number out of range");
    *line = MIN(value, LAST_LINE);
    return true;
}

// Reads the optional name after a line number.
static bool read_shown_name(Preprocessor *pp, const char **name) {
    Token token = next_expanded(pp);
    if (token.kind != TOKEN_END && !is_plain_string(token)) {
        error_expected(pp, token, "a file name in double quotes");
        return false;
    }
    *name = token.kind == TOKEN_END ? pp->reader->shown_name : string_contents(token);
    return true;
}

// The cursor is at the end of the directive, and `line` is the number of the line after it.
static void renumber(Preprocessor *pp, uint32_t line, const char *name, MarkerFlag flag) {
    Reader *reader = pp->reader;
    line_at(reader, reader->cursor);
    reader->position.line = line - 1;
    reader->shown_name = name;
    print_marker(pp, line, flag);
}

static void run_line(Preprocessor *pp, Token directive) {
    Token number = next_expanded(pp);
    uint32_t line = 0;
    const char *name = NULL;
    if (!read_line_number(pp, number, &line) || !read_shown_name(pp, &name))
        return;
    if (!line || (line > LAST_C90_LINE && pp->options->dialect.year < C99))
        warn_at(pp, WARNING_PEDANTIC, number, "line number out of range");
    expect_expanded_line_end(pp, directive);
    renumber(pp, line, name, MARKER_PLAIN);
}

// Our own kind of output, read again.
static void run_line_marker(Preprocessor *pp, Token number) {
    uint32_t line = 0;
    const char *name = NULL;
    if (!read_line_number(pp, number, &line) || !read_shown_name(pp, &name))
        return;
    warn_at(pp, WARNING_PEDANTIC, number, "a line marker is a GNU extension; use #line");
    MarkerFlag flag = MARKER_PLAIN;
    bool is_system = name == pp->reader->shown_name && pp->reader->is_system;
    for (Token token; (token = next_unexpanded(pp)).kind != TOKEN_END;) {
        if (token_is(token, "1") || token_is(token, "2")) {
            flag = token_is(token, "1") ? MARKER_ENTER : MARKER_RETURN;
        } else if (token_is(token, "3") || token_is(token, "4")) {
            is_system = true;
        } else {
            error_expected(pp, token, "a flag from 1 to 4");
            return;
        }
    }
    if (flag == MARKER_ENTER)
        move_to_line(pp, line_at(pp->reader, pp->reader->cursor));
    pp->reader->is_system = is_system;
    renumber(pp, line, name, flag);
}

// #error and #warning.
static void run_message(Preprocessor *pp, Token directive) {
    TokenList words = take_list(pp);
    for (Token token = directive; token.kind != TOKEN_END; token = lex(pp))
        append_token(pp, &words, token);
    Buffer message = {0};
    put_tokens(&message, words.items, words.count);
    if (token_is(directive, "error"))
        error_at(pp, directive, "#%s", buffer_string(&message));
    else
        warn_at(pp, WARNING_CPP, directive, "#%s", buffer_string(&message));
    buffer_free(&message);
    give_back_list(pp, words);
}

static void run_ident(Preprocessor *pp, Token directive) {
    Token string = next_expanded(pp);
    if (!is_plain_string(string)) {
        error_expected(pp, string, "a string");
        return;
    }
    expect_expanded_line_end(pp, directive);
    put_format(begin_directive_output(pp, directive), "#ident %s", token_string(string));
    end_directive_output(pp);
}

typedef enum Origin { FROM_C89, FROM_C23, FROM_GNU } Origin;

static const struct {
    const char *name;
    void (*run)(Preprocessor *pp, Token directive);
    Nesting nesting;
    Origin origin;
} directives[] = {
    {"define", run_define, NESTING_NONE, FROM_C89},
    {"undef", run_undef, NESTING_NONE, FROM_C89},
    {"include", run_include, NESTING_NONE, FROM_C89},
    {"include_next", run_include, NESTING_NONE, FROM_GNU},
    {"embed", run_embed, NESTING_NONE, FROM_C23},
    {"if", run_if, NESTING_OPENS, FROM_C89},
    {"ifdef", run_if, NESTING_OPENS, FROM_C89},
    {"ifndef", run_if, NESTING_OPENS, FROM_C89},
    {"elif", run_elif, NESTING_BRANCHES, FROM_C89},
    {"elifdef", run_elif, NESTING_BRANCHES, FROM_C23},
    {"elifndef", run_elif, NESTING_BRANCHES, FROM_C23},
    {"else", run_else, NESTING_BRANCHES, FROM_C89},
    {"endif", run_endif, NESTING_CLOSES, FROM_C89},
    {"line", run_line, NESTING_NONE, FROM_C89},
    {"error", run_message, NESTING_NONE, FROM_C89},
    {"warning", run_message, NESTING_NONE, FROM_C23},
    {"pragma", run_pragma, NESTING_NONE, FROM_C89},
    {"ident", run_ident, NESTING_NONE, FROM_GNU},
    {"sccs", run_ident, NESTING_NONE, FROM_GNU},
};

// In skipped text an unknown directive is ignored, so before C23 a strictly conforming program
// may hold #elifdef and expect nothing of it.
void directives_start(Preprocessor *pp) {
    Dialect dialect = pp->options->dialect;
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        if (dialect.is_gnu || dialect.year >= C23 || directives[i].origin != FROM_C23 ||
            directives[i].nesting == NESTING_NONE)
            name_of(pp, text_of(directives[i].name))->directive = i + 1;
}

Nesting directive_nesting(const Name *name) {
    return name && name->directive ? directives[name->directive - 1].nesting : NESTING_NONE;
}

static void report_unknown(Preprocessor *pp, Token directive) {
    if (directive.kind != TOKEN_IDENTIFIER) {
        error_expected(pp, directive, "the name of a directive");
        return;
    }
    Suggestion suggestion = {.wanted = token_text(directive)};
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        suggestion_consider(&suggestion, directives[i].name);
    if (token_is(directive, "elifdef") || token_is(directive, "elifndef"))
        error_at(pp, directive, "#%s needs -std=c23 or a GNU dialect", token_string(directive));
    else if (suggestion.best)
        error_at(pp, directive, "invalid directive #%s; did you mean #%s?", token_string(directive),
                 suggestion.best);
    else
        error_at(pp, directive, "invalid directive #%s", token_string(directive));
}

bool may_be_meant_as_comment(const Preprocessor *pp, Token directive) {
    return pp->options->is_assembly && directive.flags & FLAG_SPACE_BEFORE;
}

void note_if_meant_as_comment(Preprocessor *pp, Token directive) {
    if (may_be_meant_as_comment(pp, directive))
        note_at(pp, directive,
                "in a .S file, '# %s' is a directive; for a comment, use // or /* */",
                token_string(directive));
}

static void run_known(Preprocessor *pp, Token directive) {
    size_t row = directive.name->directive - 1;
    if (directives[row].origin == FROM_GNU)
        warn_at(pp, WARNING_PEDANTIC, directive, "#%s is a GNU extension", directives[row].name);
    else if (directives[row].origin == FROM_C23 && pp->options->dialect.year < C23)
        warn_at(pp, WARNING_PEDANTIC, directive, "#%s was added in C23", directives[row].name);
    if (pp->is_collecting_arguments)
        warn_at(pp, WARNING_PEDANTIC, directive,
                "a directive among a macro's arguments is not portable");
    unsigned earlier_errors = diag_error_count;
    directives[row].run(pp, directive);
    if (diag_error_count > earlier_errors && directives[row].run != run_include)
        note_if_meant_as_comment(pp, directive);
}

static bool run_one_directive(Preprocessor *pp) {
    Reader *reader = pp->reader;
    const char *hash = reader->cursor;
    reader->cursor = hash_end(pp, hash);
    reader->directive_start = hash;
    reader->in_directive = true;
    Token directive = lex(pp);
    if (directive.name->directive) {
        run_known(pp, directive);
    } else if (directive.kind != TOKEN_END && pp->options->is_assembly) {
        reader->cursor = hash;
        reader->in_directive = false;
        return false;
    } else if (directive.kind == TOKEN_NUMBER) {
        run_line_marker(pp, directive);
    } else if (directive.kind != TOKEN_END) {
        report_unknown(pp, directive);
    }
    discard_waiting_tokens(pp);
    if (*reader->cursor != '\n')
        reader->cursor = skip_line(pp, reader->cursor);
    reader->in_directive = false;
    return true;
}

bool run_directive(Preprocessor *pp) {
    if (!run_one_directive(pp))
        return false;
    while (pp->is_skipping && skip_to_branch(pp))
        run_one_directive(pp);
    pp->is_skipping = false;
    return true;
}
