#include "cc1/parse/lexer.h"

#include "cc1/sema/declarations/declare.h"
#include "cc1/sema/unit.h"
#include "lib/c/block.h"
#include "lib/c/characters.h"
#include "lib/c/literal.h"

enum { LONGEST_TOKEN_TEXT = 24, IN_NO_STANDARD = C23 + 1 };

static const char token_texts[TOKEN_COUNT][LONGEST_TOKEN_TEXT] = {
#define TOKEN(id, text, ...) text,
#include "cc1/parse/tokens.def"
#undef TOKEN
};

const TokenKindRow token_kinds[TOKEN_COUNT] = {
#define TOKEN(id, text, ...) {.roles = __VA_ARGS__},
#include "cc1/parse/tokens.def"
#undef TOKEN
};

const char *token_text(TokenKind kind) {
    return token_texts[kind];
}

// Other ways to write a keyword, each from some year on, or in any GNU dialect.
static const struct {
    char text[LONGEST_TOKEN_TEXT];
    uint8_t kind, year;
    bool is_gnu;
} other_spellings[] = {
    {"__alignof", TOKEN_GNU_ALIGNOF, C89, true},
    {"__asm", TOKEN_ASM, C89, true},
    {"__attribute", TOKEN_ATTRIBUTE, C89, true},
    {"__complex", TOKEN_COMPLEX, C89, true},
    {"__complex__", TOKEN_COMPLEX, C89, true},
    {"__const", TOKEN_CONST, C89, true},
    {"__const__", TOKEN_CONST, C89, true},
    {"__imag", TOKEN_IMAG, C89, true},
    {"__inline", TOKEN_INLINE, C89, true},
    {"__int128__", TOKEN_INT128, C89, true},
    {"__real", TOKEN_REAL, C89, true},
    {"__restrict", TOKEN_RESTRICT, C89, true},
    {"__signed", TOKEN_SIGNED, C89, true},
    {"__signed__", TOKEN_SIGNED, C89, true},
    {"__thread", TOKEN_THREAD_LOCAL, C89, true},
    {"__typeof", TOKEN_TYPEOF, C89, true},
    {"__volatile", TOKEN_VOLATILE, C89, true},
    {"__volatile__", TOKEN_VOLATILE, C89, true},
    {"__FUNCTION__", TOKEN_FUNCTION_NAME, C89, true},
    {"__PRETTY_FUNCTION__", TOKEN_FUNCTION_NAME, C89, true},
    {"inline", TOKEN_INLINE, C99, true},
    {"restrict", TOKEN_RESTRICT, C99, false},
    {"asm", TOKEN_ASM, IN_NO_STANDARD, true},
    {"typeof", TOKEN_TYPEOF, C23, true},
    {"alignas", TOKEN_ALIGNAS, C23, false},
    {"alignof", TOKEN_ALIGNOF, C23, false},
    {"bool", TOKEN_BOOL, C23, false},
    {"static_assert", TOKEN_STATIC_ASSERT, C23, false},
    {"thread_local", TOKEN_THREAD_LOCAL, C23, false},
    {"typeof_unqual", TOKEN_TYPEOF_UNQUAL, C23, false},
};

static Interner *names_of(const Lexer *lexer) {
    return lexer->own_names ? lexer->own_names : &unit.names;
}

// The rows of both tables are long enough for intern_name.
static void add_keyword(const Lexer *lexer, const char *text, TokenKind kind) {
    intern_name(names_of(lexer), text_of(text))->keyword = kind;
}

static void add_keywords(const Lexer *lexer) {
    for (unsigned kind = 0; kind < TOKEN_COUNT; kind++)
        if (token_serves(kind, AS_KEYWORD) && (is_at_least(C23) || !token_serves(kind, SINCE_C23)))
            add_keyword(lexer, token_texts[kind], kind);
    for (size_t i = 0; i < COUNT_OF(other_spellings); i++)
        if (is_at_least(other_spellings[i].year) ||
            (other_spellings[i].is_gnu && options.gnu_keywords))
            add_keyword(lexer, other_spellings[i].text, other_spellings[i].kind);
    for (unsigned kind = TOKEN_SEG_FS; kind <= TOKEN_SEG_GS && target_is_x86(options.target);
         kind++)
        add_keyword(lexer, token_texts[kind], kind);
}

void lexer_begin(Lexer *lexer, Text text) {
    *lexer = (Lexer){.text = text.bytes,
                     .at = text.bytes + byte_order_mark_length(text.bytes),
                     .end = text.bytes + text.length,
                     .tape = tape_begin()};
    add_keywords(lexer);
}

void lexer_begin_apart(Lexer *lexer, Text text, Interner *names) {
    *names = (Interner){.record_size = sizeof(Name)};
    interner_reserve(names, EXPECTED_NAMES);
    *lexer = (Lexer){text.bytes, text.bytes, text.bytes + text.length, .is_peeking = true,
                     .own_names = names};
    add_keywords(lexer);
}

static Range range_of(const Lexer *lexer, const char *start, const char *end) {
    return (Range){start - lexer->text, end - lexer->text};
}

static const char *end_of_line(const Lexer *lexer, const char *at) {
    const char *end = memchr(at, '\n', lexer->end - at);
    return end ? end : lexer->end;
}

static const char *skip_blanks(const char *at) {
    while (is_blank(*at))
        at++;
    return at;
}

// Names.

static inline const char *finish_name(Token *token, Name *name, const char *end) {
    token->name = name;
    token->kind = token->name->keyword ? token->name->keyword : TOKEN_IDENTIFIER;
    return end;
}

// A name with a dollar sign or a character beyond ASCII.
COLD static const char *scan_unusual_name(Lexer *lexer, Token *token, const char *start) {
    const char *at = start;
    for (size_t length = 1; length; at += length)
        length = is_identifier_part(*at)     ? 1
                 : *at == '\\' || *at & 0x80 ? extended_identifier_character(at, at == start)
                                             : 0;
    if (options.has_no_dollars && !lexer->is_peeking && memchr(start, '$', at - start))
        error_at(start - lexer->text, "-fno-dollars-in-identifiers forbids the '$' in this name");
    lexer->has_met_oddity = true;
    Buffer spelling = {0};
    put_identifier_as_utf8(&spelling, (Text){start, at - start});
    const char *padded = buffer_reserve(&spelling, sizeof token->name->head) - spelling.length;
    finish_name(token, intern_name(names_of(lexer), (Text){padded, spelling.length}), at);
    buffer_free(&spelling);
    return at;
}

// Literals.

// `quote` follows the prefix, if there is one.
static const char *scan_quoted(Lexer *lexer, Token *token, const char *start, const char *quote) {
    const char *at = quote + 1;
    for (; *at != *quote; at++) {
        if (*at == '\n' || at >= lexer->end) {
            if (!lexer->is_peeking)
                error_in(range_of(lexer, quote, at), "missing terminating %c character", *quote);
            token->kind = TOKEN_INVALID;
            // A semicolon at the end of the line was surely meant to end the statement.
            return at[-1] == ';' ? at - 1 : at;
        }
        at += *at == '\\' && at[1] != '\n' && at + 1 < lexer->end;
    }
    token->kind = *quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
    token->length = at + 1 - start;
    return at + 1;
}

// A word with a quote after it. NULL if the two are not one literal.
COLD static const char *scan_prefixed(Lexer *lexer, Token *token, Text word) {
    const char *quote = word.bytes + word.length;
    if (dialect_has_literal_prefix(options.dialect, word, *quote))
        return scan_quoted(lexer, token, word.bytes, quote);
    if (!dialect_has_raw_prefix(options.dialect, word, *quote))
        return NULL;
    const char *end = raw_string_end(quote, lexer->end);
    if (!end && !lexer->is_peeking)
        error_in(range_of(lexer, word.bytes, quote + 1),
                 "a raw string must have the form R\"(...)\", or R\"x(...)x\"");
    token->kind = end ? TOKEN_STRING : TOKEN_INVALID;
    token->length = end ? end - word.bytes : 0;
    return end ? end : end_of_line(lexer, quote);
}

static inline const char *scan_name(Lexer *lexer, Token *token, const char *start) {
    const char *end = skip_word(start);
    Text word = {start, end - start};
    char next = *end;
    const char *literal_end =
        UNLIKELY(next == '"' || next == '\'') ? scan_prefixed(lexer, token, word) : NULL;
    if (literal_end)
        return literal_end;
    if (UNLIKELY(next == '$' || next == '\\' || next & 0x80))
        return scan_unusual_name(lexer, token, start);
    return finish_name(token, intern_name(names_of(lexer), word), end);
}

static const char *scan_number(Token *token, const char *start) {
    const char *at = start + 1;
    for (;; at++) {
        if (is_identifier_part(*at) || *at == '.')
            continue;
        bool is_sign =
            (*at == '+' || *at == '-') && ((at[-1] | 0x20) == 'e' || (at[-1] | 0x20) == 'p');
        bool is_separator = *at == '\'' && dialect_has_digit_separators(options.dialect) &&
                            is_identifier_part(at[1]);
        if (!is_sign && !is_separator)
            break;
    }
    token->kind = TOKEN_NUMBER;
    token->length = at - start;
    return at;
}

// What is passed over.

static const char *skip_block_comment(Lexer *lexer, const char *start) {
    const char *end = memmem(start + 2, lexer->end - start - 2, "*/", 2);
    if (!end && !lexer->is_peeking)
        error_in(range_of(lexer, start, start + 2), "unterminated comment");
    return end ? end + 2 : lexer->end;
}

static bool starts_line(const Lexer *lexer, const char *at) {
    while (at > lexer->text && is_blank(at[-1]))
        at--;
    return at == lexer->text || at[-1] == '\n';
}

// The end of the line, or NULL if it is nothing that a preprocessor leaves behind.
static const char *skip_directive(Lexer *lexer, const char *hash) {
    static const char *const ignored[] = {"line", "ident", "sccs", "define", "undef"};
    const char *word = skip_blanks(hash + 1), *end = end_of_line(lexer, hash);
    if (is_digit(*word)) { // # 12 "file" flags, where 3 means a system header
        const char *flags = memrchr(word, '"', end - word);
        if (flags)
            lexer->is_in_system_header = memchr(flags, '3', end - flags);
        return end;
    }
    Text directive = {word, skip_word(word) - word};
    if (text_is(directive, "pragma")) {
        if (!lexer->is_peeking)
            VECTOR_PUSH(lexer->pragmas, range_of(lexer, word + directive.length, end));
        return end;
    }
    for (size_t i = 0; i < COUNT_OF(ignored); i++)
        if (text_is(directive, ignored[i]))
            return end;
    return word == end ? end : NULL;
}

// A closing curly quote belongs to the same mistake as the opening one.
static const char *skip_curly_string(const Lexer *lexer, const char *at, const Lookalike *opening) {
    for (const char *end = end_of_line(lexer, at), *next = at; next < end; next++) {
        uint32_t code;
        size_t length = decode_utf8(next, &code);
        const Lookalike *other = length ? find_lookalike(code) : NULL;
        if (other && string_equal(other->replacement, opening->replacement))
            return next + length;
    }
    return at;
}

// Reports a character that starts no token. It is white space if `token->kind` stays TOKEN_END.
COLD static const char *scan_stray(Lexer *lexer, Token *token, const char *start) {
    uint32_t code;
    size_t length = decode_utf8(start, &code);
    const char *end = start + MAX(length, 1);
    const Lookalike *lookalike = length ? find_lookalike(code) : NULL;
    const char *replacement = lookalike ? lookalike->replacement : "?";
    Range range = range_of(lexer, start, end);
    token->kind = *replacement && *replacement != ' ' ? TOKEN_INVALID : TOKEN_END;
    if (*replacement == '"' || *replacement == '\'')
        end = skip_curly_string(lexer, end, lookalike);
    if (lexer->is_peeking || (lookalike && code == lexer->reported_blank))
        return end;
    if (lookalike && *replacement)
        error_in(range, "stray %s (U+%04X) in program; write %s in its place", lookalike->name,
                 code, *replacement == ' ' ? "a plain space" : replacement);
    else if (lookalike)
        error_in(range, "stray %s (U+%04X) in program; remove it", lookalike->name, code);
    else if (length > 1)
        error_in(range, "stray character U+%04X in program", code);
    else if (*start > ' ' && *start < 127)
        error_in(range, "stray '%c' in program", *start);
    else
        error_in(range, "stray byte 0x%02x in program", (uint8_t)*start);
    if (token->kind == TOKEN_END && memmem(end, lexer->end - end, start, length)) {
        lexer->reported_blank = code; // pasted text may be indented with hundreds of them
        note_in(range, "there are more of these in the file; do the same with them all");
    }
    return end;
}

// Punctuation.

// The characters that are a token whatever follows them.
static const uint8_t lone_marks[UINT8_MAX + 1] = {
    ['('] = TOKEN_LEFT_PAREN,    [')'] = TOKEN_RIGHT_PAREN, ['['] = TOKEN_LEFT_BRACKET,
    [']'] = TOKEN_RIGHT_BRACKET, ['{'] = TOKEN_LEFT_BRACE,  ['}'] = TOKEN_RIGHT_BRACE,
    [';'] = TOKEN_SEMICOLON,     [','] = TOKEN_COMMA,       ['?'] = TOKEN_QUESTION,
    ['~'] = TOKEN_TILDE,
};

static inline const char *punctuation(Token *token, TokenKind kind, const char *end) {
    token->kind = kind;
    return end;
}

// An operator that may be followed by =.
static inline const char *maybe_assignment(Token *token, TokenKind plain, TokenKind assignment,
                                           const char *end) {
    token->kind = *end == '=' ? assignment : plain;
    return end + (*end == '=');
}

// One that may also be doubled.
static inline const char *maybe_doubled(Token *token, TokenKind plain, TokenKind assignment,
                                        TokenKind doubled, const char *at) {
    if (at[1] == at[0])
        return punctuation(token, doubled, at + 2);
    return maybe_assignment(token, plain, assignment, at + 1);
}

static bool is_digraph(const char *at, char second) {
    return at[1] == second && dialect_has_digraphs(options.dialect);
}

// The end of the token that starts at `at`; or NULL if none does.
static inline const char *scan_token(Lexer *lexer, Token *token, const char *at) {
    switch (*at) {
    case '=': return maybe_assignment(token, TOKEN_ASSIGN, TOKEN_EQUAL, at + 1);
    case '!': return maybe_assignment(token, TOKEN_NOT, TOKEN_NOT_EQUAL, at + 1);
    case '*': return maybe_assignment(token, TOKEN_STAR, TOKEN_STAR_ASSIGN, at + 1);
    case '^': return maybe_assignment(token, TOKEN_CARET, TOKEN_CARET_ASSIGN, at + 1);
    case '+': return maybe_doubled(token, TOKEN_PLUS, TOKEN_PLUS_ASSIGN, TOKEN_INCREMENT, at);
    case '&': return maybe_doubled(token, TOKEN_AMPERSAND, TOKEN_AMPERSAND_ASSIGN, TOKEN_AND, at);
    case '|': return maybe_doubled(token, TOKEN_BAR, TOKEN_BAR_ASSIGN, TOKEN_OR, at);
    case '-':
        return at[1] == '>'
                   ? punctuation(token, TOKEN_ARROW, at + 2)
                   : maybe_doubled(token, TOKEN_MINUS, TOKEN_MINUS_ASSIGN, TOKEN_DECREMENT, at);
    case '/':
        if (at[1] == '*' || (at[1] == '/' && dialect_has_line_comments(options.dialect)))
            return NULL;
        return maybe_assignment(token, TOKEN_SLASH, TOKEN_SLASH_ASSIGN, at + 1);
    case ':':
        return is_digraph(at, '>') ? punctuation(token, TOKEN_RIGHT_BRACKET, at + 2)
                                   : punctuation(token, TOKEN_COLON, at + 1);
    case '%':
        return is_digraph(at, '>')
                   ? punctuation(token, TOKEN_RIGHT_BRACE, at + 2)
                   : maybe_assignment(token, TOKEN_PERCENT, TOKEN_PERCENT_ASSIGN, at + 1);
    case '<':
        if (at[1] == '<')
            return maybe_assignment(token, TOKEN_SHIFT_LEFT, TOKEN_SHIFT_LEFT_ASSIGN, at + 2);
        if (is_digraph(at, ':') || is_digraph(at, '%'))
            return punctuation(token, at[1] == ':' ? TOKEN_LEFT_BRACKET : TOKEN_LEFT_BRACE, at + 2);
        return maybe_assignment(token, TOKEN_LESS, TOKEN_LESS_EQUAL, at + 1);
    case '>':
        if (at[1] == '>')
            return maybe_assignment(token, TOKEN_SHIFT_RIGHT, TOKEN_SHIFT_RIGHT_ASSIGN, at + 2);
        return maybe_assignment(token, TOKEN_GREATER, TOKEN_GREATER_EQUAL, at + 1);
    case '.':
        if (at[1] == '.' && at[2] == '.')
            return punctuation(token, TOKEN_ELLIPSIS, at + 3);
        return is_digit(at[1]) ? scan_number(token, at) : punctuation(token, TOKEN_DOT, at + 1);
    case '"':
    case '\'': return scan_quoted(lexer, token, at, at);
    default: return is_digit(*at) ? scan_number(token, at) : NULL;
    }
}

// Anything that scan_token does not take. It was no token if `token->kind` is left as TOKEN_END.
static NOINLINE const char *scan_other(Lexer *lexer, Token *token, const char *at) {
    token->kind = TOKEN_END;
    if (*at == '/')
        return at[1] == '*' ? skip_block_comment(lexer, at) : end_of_line(lexer, at);
    lexer->has_met_oddity = true;
    const char *end = *at == '#' && starts_line(lexer, at) ? skip_directive(lexer, at) : NULL;
    if (end)
        return end;
    if ((*at == '\\' || *at & 0x80) && extended_identifier_character(at, true))
        return scan_unusual_name(lexer, token, at);
    return scan_stray(lexer, token, at);
}

// Passes over white space, and over short comments such as the preprocessor's notes on macros.
// Their lengths are hard to predict, so they are measured a block at a time rather than by a loop.
static inline const char *skip_gap(const Lexer *lexer, const char *at) {
    for (;;) {
        if ((uint8_t)*at <= ' ') {
            Sixteen block = load_block(at);
            Sixteen blanks = bytes_equal(block, ' ') | bytes_between(block, '\t', '\r');
            unsigned length = __builtin_ctz(~mask_of_block(blanks));
            at += length;
            if (length == BLOCK_SIZE)
                continue;
        }
        if (LIKELY(at[0] != '/' || at[1] != '*'))
            return at;
        unsigned ends = mask_of_block(bytes_equal(load_block(at + 2), '*') &
                                      bytes_equal(load_block(at + 3), '/'));
        if (!ends || at + __builtin_ctz(ends) + strlen("/**/") > lexer->end)
            return at;
        at += __builtin_ctz(ends) + strlen("/**/");
    }
}

static NOINLINE void scan_from(Lexer *lexer, Token *token, const char *at) {
    for (;; at = lexer->at) {
        at = skip_gap(lexer, at);
        token->location = at - lexer->text;
        token->kind = lone_marks[(uint8_t)*at];
        lexer->at = token->kind                ? at + 1
                    : is_identifier_start(*at) ? scan_name(lexer, token, at)
                                               : scan_token(lexer, token, at);
        if (LIKELY(lexer->at))
            return;
        if (at >= lexer->end) {
            lexer->at = punctuation(token, TOKEN_END, lexer->end);
            return;
        }
        lexer->at = scan_other(lexer, token, at);
        if (token->kind != TOKEN_END)
            return;
    }
}

// Half of all tokens are a lone mark, with at most a space before it.
void lexer_scan(Lexer *lexer, Token *token) {
    const char *at = lexer->at + (*lexer->at == ' ');
    token->kind = lone_marks[(uint8_t)*at];
    if (!token->kind) {
        scan_from(lexer, token, at);
        return;
    }
    token->location = at - lexer->text;
    lexer->at = at + 1;
}

static NOINLINE void learn_name(Lexer *lexer, Token *token, uint32_t number) {
    token->name = intern_name(&unit.names, token_spelling(lexer, *token));
    lexer->tape.names[number] = token->name;
}

// The tape was written on another processor, so it is fetched well before it is needed.
static inline void take_from_tape(Lexer *lexer, Token *token) {
    const Scanned *next = lexer->tape.next++;
    uint32_t name_and_kind = next->name_and_kind, length = next->length;
    const char *start = lexer->at + next->gap;
    Name *name = lexer->tape.names[name_and_kind >> 8];
    __builtin_prefetch(next + TAPE_PADDING);
    lexer->at = start + length;
    token->location = start - lexer->text;
    token->name = name;
    token->length = length;
    token->kind = (uint8_t)name_and_kind;
    if (UNLIKELY(!name))
        learn_name(lexer, token, name_and_kind >> 8);
}

static NOINLINE void find_place_on_tape(Lexer *lexer, Token *token) {
    if (tape_seek(&lexer->tape, lexer->at))
        take_from_tape(lexer, token);
    else
        lexer_scan(lexer, token);
}

void lexer_next(Lexer *lexer, Token *token) {
    const Scanned *next = lexer->tape.next;
    if (!next)
        lexer_scan(lexer, token);
    else if (LIKELY(next->from == lexer->at - lexer->tape.start && next->length))
        take_from_tape(lexer, token);
    else
        find_place_on_tape(lexer, token);
}

Token lexer_peek(const Lexer *lexer, unsigned distance) {
    Lexer scout = {.text = lexer->text, .at = lexer->at, .end = lexer->end, .is_peeking = true};
    Token token = {0};
    while (distance--)
        lexer_scan(&scout, &token);
    return token;
}
