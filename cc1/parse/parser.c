// Syntax errors, and finding the way back into the program after one.
#include "cc1/parse/parser.h"

void stop_parser(Parser *parser) {
    if (parser->is_stopped)
        return;
    parser->is_stopped = true;
    parser->put_aside = parser->token;
    parser->token.kind = TOKEN_END;
    reports_mute(true);
}

// Takes the token back. Reports stay muted.
static void take_back_token(Parser *parser) {
    parser->is_stopped = false;
    parser->token = parser->put_aside;
}

// The token in hand is not blamed again. At the end of the file, nothing more can be learnt.
static void resume(Parser *parser) {
    parser->last_error = here(parser) + 1;
    reports_mute(false);
    if (at(parser, TOKEN_END))
        stop_parser(parser);
}

// False if a message about this token would be a second one for the same mistake.
static bool is_fresh_error(Parser *parser) {
    bool is_fresh = !parser->is_stopped && !at(parser, TOKEN_INVALID) && !was_blamed(parser);
    parser->last_error = here(parser) + 1;
    return is_fresh;
}

// As after `#define SIZE 10;`.
static bool at_semicolon_of_macro(const Parser *parser) {
    return at(parser, TOKEN_SEMICOLON) && is_from_macro(here(parser)) &&
           !is_from_macro(lexer_peek(&parser->lexer, 1).location);
}

static void explain_unexpected_token(const Parser *parser) {
    const Name *name = at(parser, TOKEN_IDENTIFIER) ? parser->token.name : NULL;
    const char *word = name && !name->ordinary ? name_text(name) : "";
    if (at_semicolon_of_macro(parser))
        note_at(here(parser), "the macro's text ends with this ';'; a #define needs none");
    else if (at(parser, TOKEN_LEFT_BRACE) && parser->previous_end &&
             parser->lexer.text[parser->previous_end - 1] == '=')
        note_at(here(parser), "a list in braces can give a value only in a declaration");
    else if (string_equal(word, "and") || string_equal(word, "or"))
        note_at(here(parser), "in C, '%s' is written '%s'", word, word[0] == 'a' ? "&&" : "||");
}

static void report_expected(Parser *parser, const char *what, Location location) {
    enum { LONGEST_SHOWN = 32 };
    Location end = lexer_position(&parser->lexer);
    if (!is_fresh_error(parser))
        return;
    if (at(parser, TOKEN_END))
        error_at(MAX(parser->previous_end, 1) - 1, "expected %s at the end of the file", what);
    else if (at(parser, TOKEN_STRING) || at(parser, TOKEN_CHARACTER))
        error_at(location, "expected %s before %s", what, token_text(parser->token.kind));
    else
        error_at(location, "expected %s before '%.*s'", what,
                 (int)MIN(end - here(parser), LONGEST_SHOWN), parser->lexer.text + here(parser));
    explain_unexpected_token(parser);
}

void syntax_error(Parser *parser, const char *what) {
    report_expected(parser, what, here(parser));
    stop_parser(parser);
}

static bool starts_new_line(const Parser *parser) {
    return is_line_break_between(parser->previous_end, here(parser));
}

// What is missing at the end of a line is shown there, and not at the start of the next.
static void report_missing(Parser *parser, TokenKind kind) {
    char *what = format_string("'%s'", token_text(kind));
    report_expected(parser, what, starts_new_line(parser) ? parser->previous_end : here(parser));
    free(what);
}

bool expect(Parser *parser, TokenKind kind) {
    if (accept(parser, kind))
        return true;
    report_missing(parser, kind);
    stop_parser(parser);
    return false;
}

Name *expect_name(Parser *parser) {
    Name *name = parser->token.name;
    if (accept(parser, TOKEN_IDENTIFIER))
        return name;
    syntax_error(parser, "a name");
    return NULL;
}

// At the end of a line or a block, the semicolon was just forgotten, and parsing goes straight on.
void report_missing_semicolon(Parser *parser) {
    report_missing(parser, TOKEN_SEMICOLON);
    if (!starts_new_line(parser) && !at(parser, TOKEN_RIGHT_BRACE))
        stop_parser(parser);
}

static bool at_opening(const Parser *parser) {
    return at(parser, TOKEN_LEFT_PAREN) || at(parser, TOKEN_LEFT_BRACKET) ||
           at(parser, TOKEN_LEFT_BRACE);
}

static bool at_closing(const Parser *parser) {
    return at(parser, TOKEN_RIGHT_PAREN) || at(parser, TOKEN_RIGHT_BRACKET) ||
           at(parser, TOKEN_RIGHT_BRACE);
}

// Only brackets of the opening one's kind are counted, so a stray one of another does no harm.
void skip_brackets(Parser *parser) {
    TokenKind opening = parser->token.kind, closing = partner_of(opening);
    size_t depth = 0;
    do {
        if (at(parser, TOKEN_END)) {
            expect(parser, closing);
            return;
        }
        depth += at(parser, opening);
        depth -= at(parser, closing);
        advance(parser);
    } while (depth);
}

// A parenthesis that is never closed ends with its statement, or where a block begins.
static bool ends_brackets(const Parser *parser, TokenKind closing, bool crosses_semicolons) {
    return at(parser, TOKEN_END) || (at(parser, TOKEN_SEMICOLON) && !crosses_semicolons) ||
           (closing != TOKEN_RIGHT_BRACE &&
            (at(parser, TOKEN_LEFT_BRACE) || at(parser, TOKEN_RIGHT_BRACE)));
}

void recover_at_closing(Parser *parser, TokenKind kind, Location opening, bool crosses_semicolons) {
    if (!parser->is_stopped) {
        unsigned errors = diag_error_count;
        report_missing(parser, kind);
        if (diag_error_count > errors && ends_brackets(parser, kind, at_semicolon_of_macro(parser)))
            note_at(opening, "to match this '%s'", token_text(partner_of(kind)));
        // A statement on the next line is what the brackets should have come before.
        if (starts_new_line(parser) && kind == TOKEN_RIGHT_PAREN && at_statement_keyword(parser))
            return;
        stop_parser(parser);
    }
    if (parser->has_given_up)
        return;
    take_back_token(parser);
    if (at_semicolon_of_macro(parser))
        advance(parser);
    for (size_t depth = 0; !ends_brackets(parser, kind, crosses_semicolons); advance(parser)) {
        if (at_closing(parser) && !depth) {
            if (accept(parser, kind))
                break;
            continue;
        }
        depth += at_opening(parser);
        depth -= at_closing(parser);
    }
    resume(parser);
}

void recover(Parser *parser) {
    if (parser->has_given_up)
        return;
    take_back_token(parser);
    while (!at(parser, TOKEN_END) && !at(parser, TOKEN_RIGHT_BRACE) &&
           !accept(parser, TOKEN_SEMICOLON)) {
        if (!at(parser, TOKEN_LEFT_BRACE)) {
            advance(parser);
            continue;
        }
        skip_brackets(parser);
        if (starts_new_line(parser) && !at(parser, TOKEN_ELSE))
            break;
    }
    resume(parser);
    if (!at(parser, TOKEN_RIGHT_BRACE) && !at(parser, TOKEN_ELSE))
        parser->last_error = 0;
}

void report_nesting(Parser *parser) {
    error_at(here(parser), "the program is nested more than %d levels deep", MAX_NESTING);
    parser->has_given_up = true;
    stop_parser(parser);
}
