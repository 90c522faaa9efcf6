#include "cpp/scan.h"

#include "lib/base/file.h"
#include "lib/c/literal.h"

// No token's end depends on more bytes after it than this. A universal character name has ten.
enum { MOST_LOOKAHEAD = 12, FIRST_WINDOW = 32 };

const uint8_t byte_roles[256] = {
    ['('] = ROLE_ALONE,         [')'] = ROLE_ALONE,         ['['] = ROLE_ALONE,
    [']'] = ROLE_ALONE,         ['{'] = ROLE_ALONE,         ['}'] = ROLE_ALONE,
    [','] = ROLE_ALONE,         [';'] = ROLE_ALONE,         ['~'] = ROLE_ALONE,
    ['?'] = ROLE_ALONE,         [' '] = ROLE_BLANK,         ['\t'] = ROLE_BLANK,
    ['$'] = ROLE_EXTENDS_WORD,  ['\\'] = ROLE_EXTENDS_WORD, ['"'] = ROLE_EXTENDS_WORD,
    ['\''] = ROLE_EXTENDS_WORD, ['+'] = ROLE_OPERATOR,      ['-'] = ROLE_OPERATOR,
    ['*'] = ROLE_OPERATOR,      ['/'] = ROLE_OPERATOR,      ['%'] = ROLE_OPERATOR,
    ['^'] = ROLE_OPERATOR,      ['&'] = ROLE_OPERATOR,      ['|'] = ROLE_OPERATOR,
    ['<'] = ROLE_OPERATOR,      ['>'] = ROLE_OPERATOR,      ['='] = ROLE_OPERATOR,
    ['!'] = ROLE_OPERATOR,      ['#'] = ROLE_OPERATOR,      [':'] = ROLE_OPERATOR,
};

// The length of a character that an identifier may hold but skip_word stops at, or 0.
static size_t unusual_letter(const Scanner *scanner, const char *at, bool is_first) {
    if (*at == '$')
        return !scanner->has_no_dollars;
    return *at == '\\' || *at & 0x80 ? extended_identifier_character(at, is_first) : 0;
}

static const char *identifier_end(const Scanner *scanner, const char *at) {
    for (size_t length = 0;; at += length) {
        at = skip_word(at);
        length = unusual_letter(scanner, at, false);
        if (!length)
            return at;
    }
}

static const char *number_end(const Scanner *scanner, const char *at) {
    Dialect dialect = scanner->dialect;
    for (;; at++) {
        at = identifier_end(scanner, at);
        if (*at == '+' || *at == '-') {
            char letter = (char)(at[-1] | 0x20);
            if (letter != 'e' && (letter != 'p' || (!dialect.is_gnu && dialect.year < C99)))
                return at;
        } else if (*at == '\'') {
            if (!dialect_has_digit_separators(dialect) || !is_identifier_part(at[1]))
                return at;
        } else if (*at != '.') {
            return at;
        }
    }
}

static TokenKind scan_quoted(const char *open, const char *limit, const char **end) {
    const char *at = open + 1;
    for (; *at != *open; at++) {
        if (*at == '\\' && !splice_end(at))
            at++;
        if (*at == '\n' || at >= limit || splice_end(at)) {
            *end = at;
            return TOKEN_UNCLOSED;
        }
    }
    *end = at + 1;
    return *open == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
}

static size_t digraph_length(const char *at) {
    if (at[0] == '%' && at[1] == ':')
        return at[2] == '%' && at[3] == ':' ? 4 : 2;
    return (at[0] == '<' ? at[1] == ':' || at[1] == '%' : at[1] == '>') ? 2 : 0;
}

// 0 if there is no punctuator here.
static size_t punctuator_length(Dialect dialect, const char *at) {
    char first = at[0], second = at[1];
    if ((first == '<' || first == '%' || first == ':') && dialect_has_digraphs(dialect) &&
        digraph_length(at))
        return digraph_length(at);
    switch (first) {
    case '<':
    case '>': return second == first ? 2 + (at[2] == '=') : 1 + (second == '=');
    case '-': return 1 + (second == '-' || second == '=' || second == '>');
    case '+':
    case '&':
    case '|': return 1 + (second == first || second == '=');
    case '*':
    case '/':
    case '%':
    case '^':
    case '!':
    case '=': return 1 + (second == '=');
    case '#':
    case ':': return 1 + (second == first);
    case '.': return second == '.' && at[2] == '.' ? 3 : 1;
    default: return has_role(first, ROLE_ALONE);
    }
}

// Scans as if there were no splices, and so stops at the first.
static ALWAYS_INLINE TokenKind scan_piece(const Scanner *scanner, const char *at, const char *limit,
                                          const char **end) {
    if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) {
        *end = number_end(scanner, at + 1);
        return TOKEN_NUMBER;
    }
    size_t length = punctuator_length(scanner->dialect, at);
    if (length) {
        *end = at + length;
        return TOKEN_PUNCTUATOR;
    }
    if (*at == '"' || *at == '\'')
        return scan_quoted(at, limit, end);
    if ((is_identifier_start(*at) && *at != '$') || unusual_letter(scanner, at, true)) {
        *end = identifier_end(scanner, at);
        if ((**end == '"' || **end == '\'') &&
            dialect_has_literal_prefix(scanner->dialect, (Text){at, *end - at}, **end))
            return scan_quoted(*end, limit, end);
        return TOKEN_IDENTIFIER;
    }
    uint32_t code;
    length = decode_utf8(at, &code);
    *end = at + (length ? length : 1);
    return TOKEN_STRAY;
}

// The token's length is not known beforehand, so the cleaned copy doubles until it is long enough.
static NOINLINE Lexeme scan_across_splices(Scanner *scanner, const char *start, const char *limit) {
    Buffer *cleaned = &scanner->cleaned;
    cleaned->length = 0;
    const char *at = start, *end = NULL;
    TokenKind kind;
    for (size_t window = FIRST_WINDOW;; window *= 2) {
        for (; cleaned->length < window && at < limit && *at != '\n'; at = skip_splices(at + 1))
            put_char(cleaned, *at);
        char *padding = memset(buffer_reserve(cleaned, FILE_PADDING), 0, FILE_PADDING);
        kind = scan_piece(scanner, cleaned->bytes, padding, &end);
        if (cleaned->length < window || padding - end > MOST_LOOKAHEAD)
            break;
    }
    size_t length = end - cleaned->bytes;
    at = start;
    for (size_t i = 0; i < length; i++)
        at = skip_splices(at) + 1;
    return (Lexeme){{at == start + length ? start : cleaned->bytes, length}, at, kind};
}

// A raw string may run over several lines, and no other token does. So it gets the spelling of an
// ordinary string, and what follows need not know of it.
static NOINLINE Lexeme scan_raw_string(Scanner *scanner, Lexeme prefix, const char *limit) {
    const char *end = dialect_has_raw_prefix(scanner->dialect, prefix.spelling, '"')
                          ? raw_string_end(prefix.end, limit)
                          : NULL;
    if (!end)
        return prefix;
    Buffer *plain = &scanner->cleaned;
    Text contents = raw_string_contents((Text){prefix.spelling.bytes, end - prefix.spelling.bytes});
    plain->length = 0;
    put_bytes(plain, prefix.spelling.bytes, prefix.spelling.length - 1);
    put_char(plain, '"');
    for (size_t i = 0; i < contents.length; i++) {
        char c = contents.bytes[i];
        if (c == '"' || c == '\\' || c == '\n')
            put_char(plain, '\\');
        put_char(plain, c == '\n' ? 'n' : c);
    }
    put_char(plain, '"');
    buffer_reserve(plain, BLOCK_SIZE);
    return (Lexeme){{plain->bytes, plain->length}, end, TOKEN_STRING};
}

Lexeme scan_lexeme(Scanner *scanner, const char *at, const char *limit) {
    const char *end;
    TokenKind kind = scan_piece(scanner, at, limit, &end);
    if (UNLIKELY(*end == '"') && kind == TOKEN_IDENTIFIER)
        return scan_raw_string(scanner, (Lexeme){{at, end - at}, end, kind}, limit);
    // A splice that is further on can still cut short "...", "%:%:", "1'000" or "\u00e9".
    if (UNLIKELY(*end == '\\' || *at == '\\' || (end[1] == '\\' && strchr(".%'", *end))))
        return scan_across_splices(scanner, at, limit);
    return (Lexeme){{at, end - at}, end, kind};
}

const char *skip_argument_text(const char *at, size_t *nesting) {
    for (const char *block_start = at;; block_start += BLOCK_SIZE) {
        Sixteen block = load_block(block_start);
        unsigned events = special_bytes(block) |
                          mask_of_block(bytes_between(block, '(', ')') | bytes_equal(block, ','));
        for (; events; events &= events - 1) {
            const char *event = block_start + __builtin_ctz(events);
            if (!has_role(*event, ROLE_ALONE))
                return boundary_before(at, event);
            if (!*nesting && *event != '(')
                return event;
            *nesting += (*event == '(') - (*event == ')');
        }
    }
}

const char *splice_start(const char *start, const char *newline) {
    while (newline > start && is_blank(newline[-1]))
        newline--;
    return newline > start && newline[-1] == '\\' ? newline - 1 : NULL;
}

void put_without_splices(Buffer *buffer, Text text) {
    const char *end = text.bytes + text.length;
    for (const char *at = skip_splices(text.bytes); at < end; at = skip_splices(at + 1))
        put_char(buffer, *at);
}

// Comments are full of stars and have few slashes, so it is the slash that we look for.
const char *block_comment_end(const char *at, const char *limit, const char **nested) {
    for (const char *slash = at; (slash = memchr(slash, '/', limit - slash)); slash++) {
        const char *after_star = slash;
        while (after_star && after_star > at && after_star[-1] == '\n')
            after_star = splice_start(at, after_star - 1);
        if (after_star && after_star > at && after_star[-1] == '*')
            return slash + 1;
        if (slash[1] == '*' && slash[2] != '/' && !*nested)
            *nested = slash;
    }
    return NULL;
}

const char *line_comment_end(const char *at, const char *limit) {
    for (const char *newline; (newline = memchr(at, '\n', limit - at)); at = newline + 1)
        if (!splice_start(at, newline))
            return newline;
    return limit;
}
