// A token is sixteen bytes and is passed by value. Every spelling is interned, numbers and strings
// included, so a token points at a Name whatever its kind, and a name knows its own macro.
#pragma once

#include "lib/base/intern.h"
#include "lib/base/vector.h"

// A byte of some source. Each source owns a range of these numbers.
typedef uint32_t Location;

typedef enum TokenKind {
    TOKEN_END, // of a directive, a file or a macro argument
    TOKEN_IDENTIFIER,
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_UNCLOSED, // a quote without its partner, and the rest of the line
    TOKEN_STRAY,    // a character that C has no use for

    // Punctuators. Only those that mean something to the preprocessor have a kind of their own.
    TOKEN_PUNCTUATOR,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_COMMA,
    TOKEN_ELLIPSIS,
    TOKEN_HASH,
    TOKEN_PASTE,
    TOKEN_SCOPE,
    TOKEN_QUESTION,
    TOKEN_COLON,
    TOKEN_NOT,
    TOKEN_TILDE,
    TOKEN_STAR,
    TOKEN_SLASH,
    TOKEN_PERCENT,
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_LESS,
    TOKEN_GREATER,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_AMPERSAND,
    TOKEN_CARET,
    TOKEN_BAR,
    TOKEN_AND,
    TOKEN_OR,

    // In a macro's body.
    TOKEN_PARAMETER,
    TOKEN_OPTION_OPEN, // __VA_OPT__(
    TOKEN_OPTION_CLOSE,

    TOKEN_PRAGMA, // what _Pragma("...") becomes, spelled as the string's contents
    TOKEN_KIND_COUNT
} TokenKind;

typedef enum TokenFlag {
    FLAG_SPACE_BEFORE = 1,
    FLAG_NEVER_EXPAND = 2, // a macro's name, met inside that macro's own expansion
    FLAG_FROM_MACRO = 4,   // from a body, or made by # or ##; not the text of the use
    FLAG_STRINGIZE = 8,    // in a body: # stood before it
    FLAG_PASTE = 16,       // in a body: ## stood after it
    FLAG_MADE = 32,        // by #, ## or a built-in macro, so it is not the text at its location
} TokenFlag;

typedef struct Name {
    Interned spelling;
    struct Macro *macro;
    uint16_t parameter; // while a definition is read: its place in the parameters, from 1
    uint8_t punctuator; // a TokenKind, or 0
    uint8_t directive;  // its row in the table of directives, from 1
    bool is_poisoned;
    bool is_busy; // its macro is being expanded, so it must not be expanded again
} Name;

typedef struct Token {
    Name *name;
    Location location;
    uint8_t kind, flags;
    union {                   // in a macro's body
        uint16_t parameter;   // which one a TOKEN_PARAMETER is, from 0
        uint16_t plain_after; // for any other, how many of the next tokens a call just copies
    };
} Token;

typedef VECTOR(Token) TokenList;

static inline bool token_is_quoted(Token token) {
    return token.kind == TOKEN_CHARACTER || token.kind == TOKEN_STRING ||
           token.kind == TOKEN_UNCLOSED;
}

// Whether a token of a macro's body is one that a call replaces, and does not just copy.
static inline bool is_substituted(TokenKind kind) {
    return kind == TOKEN_PARAMETER || kind == TOKEN_OPTION_OPEN || kind == TOKEN_OPTION_CLOSE;
}

static inline Text token_text(Token token) {
    return interned_text(&token.name->spelling);
}

static inline const char *token_string(Token token) {
    return token.name->spelling.text;
}

static inline bool token_is(Token token, const char *spelling) {
    return text_is(token_text(token), spelling);
}
