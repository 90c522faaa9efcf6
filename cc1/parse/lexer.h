// The scanner of preprocessed text. It passes over comments and line markers, sets pragmas aside
// for the parser to act on between declarations and statements, and interns every name.
#pragma once

#include "cc1/parse/read_ahead.h"
#include "lib/base/vector.h"

typedef enum TokenKind {
#define TOKEN(id, ...) TOKEN_##id,
#include "cc1/parse/tokens.def"
#undef TOKEN
    TOKEN_COUNT
} TokenKind;

// What a token can serve as.
typedef enum TokenRole {
    AS_LITERAL = 1 << 0,
    AS_NAME = 1 << 1,
    AS_KEYWORD = 1 << 2,
    AS_POSTFIX = 1 << 3,
    AS_ASSIGNMENT = 1 << 4,
    AS_BASE_TYPE = 1 << 5,         // int, struct, typeof
    AS_TYPE_MODIFIER = 1 << 6,     // long, unsigned
    AS_TYPE_QUALIFIER = 1 << 7,    // const
    AS_TYPE_OR_QUALIFIER = 1 << 8, // _Atomic(int), or _Atomic int
    AS_DECORATION = 1 << 9,        // an alignment or an attribute
    AS_PROPERTY = 1 << 10,         // of what is declared: static, inline
    AS_ASSERTION = 1 << 11,
    AS_STATEMENT = 1 << 12,
    SINCE_C23 = 1 << 13, // and an ordinary name before

    AS_WORD = AS_NAME | AS_KEYWORD,
    AS_TYPE_SPECIFIER = AS_BASE_TYPE | AS_TYPE_MODIFIER,
    AS_PART_OF_TYPE = AS_TYPE_SPECIFIER | AS_TYPE_QUALIFIER | AS_TYPE_OR_QUALIFIER,
    AS_START_OF_TYPE_NAME = AS_PART_OF_TYPE | AS_DECORATION,
    AS_START_OF_DECLARATION = AS_START_OF_TYPE_NAME | AS_PROPERTY | AS_ASSERTION,
} TokenRole;

// A column that does not apply is 0.
typedef struct TokenKindRow {
    _Alignas(8) uint16_t roles; // aligned so that indexing the table needs no multiplication
    uint8_t precedence;         // of a binary operator; the highest binds most tightly
    uint8_t operation;          // the ExprKind of a binary operator or a compound assignment
    uint8_t qualifier;
    uint8_t storage;
    uint8_t partner; // of a bracket
} TokenKindRow;

extern const TokenKindRow token_kinds[TOKEN_COUNT];

// Whether it can have any of the roles.
static inline bool token_serves(TokenKind kind, unsigned roles) {
    return token_kinds[kind].roles & roles;
}

typedef struct Token {
    uint8_t kind; // a TokenKind; TOKEN_INVALID has already been reported
    Location location;
    Name *name;      // of an identifier or a keyword
    uint32_t length; // of a number, a character constant or a string
} Token;

typedef struct Lexer {
    const char *text, *at, *end; // `at` is just after the latest token
    bool is_in_system_header;
    bool is_peeking;         // so it reports nothing and sets no pragma aside
    uint32_t reported_blank; // the character that was last reported for looking like white space
    VECTOR(Range) pragmas;   // the text after each "#pragma" that has not been acted on

    // See read_ahead.c.
    Tape tape;
    Interner *own_names; // NULL for the unit's
    bool has_met_oddity; // which the parser's lexer would report, remember or spell otherwise
} Lexer;

// Enters the keywords of the dialect among the unit's names.
void lexer_begin(Lexer *lexer, Text text);

// The same, for a lexer that peeks from another thread. It shares nothing with the first.
void lexer_begin_apart(Lexer *lexer, Text text, Interner *names);

// The first uses the tape, if there is one.
void lexer_next(Lexer *lexer, Token *token);
void lexer_scan(Lexer *lexer, Token *token);

// The token that many after the latest.
Token lexer_peek(const Lexer *lexer, unsigned distance);

static inline Location lexer_position(const Lexer *lexer) {
    return lexer->at - lexer->text;
}

static inline Text token_spelling(const Lexer *lexer, Token literal) {
    return (Text){lexer->text + literal.location, literal.length};
}

static inline bool token_has_name(Token token) {
    return token_serves(token.kind, AS_WORD);
}

static inline TokenKind partner_of(TokenKind bracket) {
    return token_kinds[bracket].partner;
}

const char *token_text(TokenKind kind);
