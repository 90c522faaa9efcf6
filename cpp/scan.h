// Where tokens, comments and lines end. These functions only look at bytes: they keep no place and
// report nothing. The text has no carriage returns, and FILE_PADDING zero bytes follow `limit`.
//
// A splice, which is a backslash at the end of a line, may stand anywhere, even inside a token.
// Rather than copy every file to remove them, we scan as if there were none and start again, on a
// cleaned copy of one token, if a splice is what stopped us.
#pragma once

#include "cpp/token.h"
#include "lib/c/block.h"
#include "lib/c/characters.h"
#include "lib/c/dialect.h"

typedef struct Scanner {
    Dialect dialect;
    bool has_no_dollars; // in identifiers
    Buffer cleaned;
} Scanner;

typedef struct Lexeme {
    Text spelling;   // padded; in the source or, if a splice was removed, in the scanner for now
    const char *end; // in the source
    TokenKind kind;  // every punctuator is just TOKEN_PUNCTUATOR here
} Lexeme;

Lexeme scan_lexeme(Scanner *scanner, const char *at, const char *limit);

// The end of the splice at `at`, or NULL if there is none. Blanks after the backslash are allowed.
static inline const char *splice_end(const char *at) {
    if (LIKELY(*at != '\\'))
        return NULL;
    do
        at++;
    while (is_blank(*at));
    return *at == '\n' ? at + 1 : NULL;
}

static inline const char *skip_splices(const char *at) {
    for (const char *next; (next = splice_end(at));)
        at = next;
    return at;
}

// The backslash that splices the line ending at `newline`, or NULL. Nothing before `start` is read.
const char *splice_start(const char *start, const char *newline);

void put_without_splices(Buffer *buffer, Text text);

// Each starts after the comment's opening. A block comment that never closes gives NULL, and
// `nested` is set to the first "/*" inside it, if any. A line comment ends at its newline.
const char *block_comment_end(const char *at, const char *limit, const char **nested);
const char *line_comment_end(const char *at, const char *limit);

// What the quick paths of the lexer and the copier need to know about a byte.
typedef enum ByteRole {
    ROLE_ALONE = 1,        // a punctuator that is never part of a longer one
    ROLE_BLANK = 2,        // a space or a tab
    ROLE_EXTENDS_WORD = 4, // after skip_word, it may still belong to the same token
    ROLE_OPERATOR = 8,     // any other punctuator but the dot
} ByteRole;

extern const uint8_t byte_roles[256];

static inline bool has_role(char c, unsigned roles) {
    return byte_roles[(uint8_t)c] & roles;
}

// The bytes that neither words nor simple punctuators hold. Bytes above 127 compare as negative.
static inline unsigned special_bytes(Sixteen block) {
    Sixteen controls = ~bytes_equal(block, '\t') & bytes_below(block, ' ');
    Sixteen quotes = bytes_between(block, '"', '$') | bytes_equal(block, '\'');
    Sixteen slashes = bytes_equal(block, '/') | bytes_equal(block, '\\');
    return mask_of_block(controls | quotes | slashes);
}

// Where a search through plain bytes stops may be inside a token, as in 1.e+N or L"x". This goes
// back to a place that surely is not. `start` is one.
static inline const char *boundary_before(const char *start, const char *at) {
    while (at > start && !has_role(at[-1], ROLE_ALONE | ROLE_BLANK))
        at--;
    return at;
}

// Passes some of a macro's argument without making tokens: up to the comma or parenthesis that may
// end it, or to a token with a special byte. `nesting` counts the open parentheses.
const char *skip_argument_text(const char *at, size_t *nesting);

// Passes spaces and tabs. None and one are equally likely, so no branch tells them apart.
static inline const char *skip_blanks(const char *at) {
    at += *at == ' ';
    if (LIKELY(!has_role(*at, ROLE_BLANK)))
        return at;
    for (;; at += BLOCK_SIZE) {
        Sixteen block = load_block(at);
        unsigned stops = mask_of_block(bytes_equal(block, ' ') | bytes_equal(block, '\t')) ^ 0xffff;
        if (LIKELY(stops))
            return at + __builtin_ctz(stops);
    }
}

// The end of the identifier at `at`, or NULL unless it is one of plain ASCII, all in one piece.
static inline const char *simple_identifier_end(const char *at) {
    if (!is_identifier_start(*at))
        return NULL;
    const char *end = skip_word(at);
    return has_role(*end, ROLE_EXTENDS_WORD) || (*end & 0x80) ? NULL : end;
}
