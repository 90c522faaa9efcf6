// Reading the line of a pragma, with a lexer of its own.
#pragma once

#include "cc1/parse/parser.h"

typedef struct Pragma {
    Parser *parser;
    Lexer lexer;
    Token token;
    Range range;
} Pragma;

static inline void next_token(Pragma *pragma) {
    lexer_next(&pragma->lexer, &pragma->token);
    if (pragma->token.location >= pragma->range.end)
        pragma->token.kind = TOKEN_END;
}

static inline bool take(Pragma *pragma, TokenKind kind) {
    bool is_there = pragma->token.kind == kind;
    if (is_there)
        next_token(pragma);
    return is_there;
}

static inline Name *take_name(Pragma *pragma) {
    Name *name = pragma->token.name;
    return token_has_name(pragma->token) && take(pragma, pragma->token.kind) ? name : NULL;
}

static inline bool take_word(Pragma *pragma, const char *word) {
    return token_has_name(pragma->token) && string_equal(name_text(pragma->token.name), word) &&
           take_name(pragma);
}

// openmp.c. False if the pragma is malformed.
bool run_openmp(Pragma *pragma);
