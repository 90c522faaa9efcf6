// Tokens from the current reader, and quick ways past the text that needs none.
#pragma once

#include "cpp/preprocessor.h"

void lexer_start(Preprocessor *pp);

// The next token of this line, unexpanded. The cursor never passes the newline.
Token lex(Preprocessor *pp);

// A token with the lexeme's kind and spelling, and nothing else.
Token token_from_lexeme(Preprocessor *pp, Lexeme lexeme);

// The end of the comment that starts at `at`, or NULL if none does.
const char *comment_end(Preprocessor *pp, const char *at);

const char *skip_unusual_space(Preprocessor *pp, const char *at);

// Passes blanks, comments and splices, but not the end of the line.
static inline const char *skip_space(Preprocessor *pp, const char *at) {
    at = skip_blanks(at);
    bool is_unusual = (*at == '/') | (*at == '\\') | (((uint8_t)*at < ' ') & (*at != '\n'));
    return is_unusual ? skip_unusual_space(pp, at) : at;
}

// Passes empty lines too.
const char *skip_space_and_lines(Preprocessor *pp, const char *at);

// The newline that ends this line, however many splices and comments it runs through.
const char *skip_line(Preprocessor *pp, const char *at);

// After skip_space, a zero byte can only be the end of the source.
static inline bool is_line_end(const char *at) {
    return *at == '\n' || !*at;
}

const char *unusual_hash_end(Preprocessor *pp, const char *at);

// If the token at `at` is # or %:, its end. Otherwise NULL.
static inline const char *hash_end(Preprocessor *pp, const char *at) {
    if (*at == '#' && at[1] != '#' && at[1] != '\\')
        return at + 1;
    return *at == '#' || *at == '%' ? unusual_hash_end(pp, at) : NULL;
}

// Warns of a quote that is not closed.
void check_quote(Preprocessor *pp, Token token);
