// The scanner of preprocessed text. It passes over comments and line markers, sets pragmas aside
// for the parser to act on between declarations and statements, and interns every name.
#pragma once

#include "cc1/sema/name.h"
#include "lib/base/vector.h"

typedef enum TokenKind {
#define TOKEN(id, text) TOKEN_##id,
#include "cc1/parse/tokens.def"
#undef TOKEN
    TOKEN_COUNT
} TokenKind;

typedef struct Token {
    uint8_t kind; // a TokenKind; TOKEN_INVALID has already been reported
    Location location;
    union {
        Name *name;      // of an identifier or a keyword
        uint32_t length; // of a number, a character constant or a string
    };
} Token;

typedef struct Lexer {
    const char *text, *at, *end; // `at` is just after the latest token
    bool is_in_system_header;
    bool is_peeking;         // so it reports nothing and sets no pragma aside
    uint32_t reported_blank; // the character that was last reported for looking like white space
    VECTOR(Range) pragmas;   // the text after each "#pragma" that has not been acted on
} Lexer;

// Enters the keywords of the dialect among the unit's names.
void lexer_begin(Lexer *lexer, Text text);
void lexer_next(Lexer *lexer, Token *token);

// The token that many after the latest.
Token lexer_peek(const Lexer *lexer, unsigned distance);

static inline Location lexer_position(const Lexer *lexer) {
    return lexer->at - lexer->text;
}

static inline Text token_spelling(const Lexer *lexer, Token literal) {
    return (Text){lexer->text + literal.location, literal.length};
}

static inline bool token_has_name(Token token) {
    return token.kind >= TOKEN_IDENTIFIER;
}

// Each closing bracket is listed just after its opening one.
static inline TokenKind closing_bracket(TokenKind opening) {
    return opening + 1;
}

static inline TokenKind opening_bracket(TokenKind closing) {
    return closing - 1;
}

const char *token_text(TokenKind kind);
