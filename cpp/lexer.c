#include "cpp/lexer.h"

#include "cpp/report.h"

enum { USUAL_NAME_COUNT = 4096 };

static const struct {
    const char *spelling;
    TokenKind kind;
} punctuators[] = {
    {"(", TOKEN_OPEN},        {")", TOKEN_CLOSE},        {",", TOKEN_COMMA},
    {"...", TOKEN_ELLIPSIS},  {"#", TOKEN_HASH},         {"%:", TOKEN_HASH},
    {"##", TOKEN_PASTE},      {"%:%:", TOKEN_PASTE},     {"::", TOKEN_SCOPE},
    {"?", TOKEN_QUESTION},    {":", TOKEN_COLON},        {"!", TOKEN_NOT},
    {"~", TOKEN_TILDE},       {"*", TOKEN_STAR},         {"/", TOKEN_SLASH},
    {"%", TOKEN_PERCENT},     {"+", TOKEN_PLUS},         {"-", TOKEN_MINUS},
    {"<<", TOKEN_SHIFT_LEFT}, {">>", TOKEN_SHIFT_RIGHT}, {"<", TOKEN_LESS},
    {">", TOKEN_GREATER},     {"<=", TOKEN_LESS_EQUAL},  {">=", TOKEN_GREATER_EQUAL},
    {"==", TOKEN_EQUAL},      {"!=", TOKEN_NOT_EQUAL},   {"&", TOKEN_AMPERSAND},
    {"^", TOKEN_CARET},       {"|", TOKEN_BAR},          {"&&", TOKEN_AND},
    {"||", TOKEN_OR},         {"[", TOKEN_PUNCTUATOR},   {"]", TOKEN_PUNCTUATOR},
    {"{", TOKEN_PUNCTUATOR},  {"}", TOKEN_PUNCTUATOR},   {";", TOKEN_PUNCTUATOR},
    {"=", TOKEN_PUNCTUATOR},  {".", TOKEN_PUNCTUATOR},
};

Name *name_of(Preprocessor *pp, Text spelling) {
    char *padded = buffer_reserve(&pp->padded, spelling.length + BLOCK_SIZE);
    if (spelling.length)
        memcpy(padded, spelling.bytes, spelling.length);
    return find_or_add_name(&pp->names, (Text){padded, spelling.length});
}

void lexer_start(Preprocessor *pp) {
    pp->scanner =
        (Scanner){.dialect = pp->options->dialect, .has_no_dollars = pp->options->has_no_dollars};
    pp->sources.takes_only_ascii = pp->options->takes_only_ascii;
    pp->sources.converts_trigraphs = pp->options->converts_trigraphs;
    pp->outlines = allocate_zeroed((1 << OUTLINE_BITS) / 64, sizeof *pp->outlines);
    pp->names.record_size = sizeof(Name);
    interner_reserve(&pp->names, USUAL_NAME_COUNT);
    for (size_t i = 0; i < COUNT_OF(punctuators); i++) {
        Name *name = name_of(pp, text_of(punctuators[i].spelling));
        name->punctuator = punctuators[i].kind;
        if (name->spelling.length == 1)
            pp->one_byte_names[(uint8_t)name->spelling.text[0]] = name;
    }
    pp->empty_name = name_of(pp, text_of(""));
    pp->defined_name = name_of(pp, text_of("defined"));
    pp->va_args_name = name_of(pp, text_of("__VA_ARGS__"));
    pp->va_opt_name = name_of(pp, text_of("__VA_OPT__"));
}

// In C90 two slashes are two tokens, but only in a few places could they be meant so.
static bool accept_line_comment(Preprocessor *pp, const char *at, const char *inside) {
    if (UNLIKELY(pp->options->is_traditional))
        return false;
    if (dialect_has_line_comments(pp->options->dialect) || pp->reader->is_system)
        return true;
    if (*inside == '*' || pp->reader->in_directive || pp->is_skipping)
        return false;
    if (!pp->reported_line_comment)
        error_at(pp, span_at(pp, at, 2),
                 "'//' comments are not allowed in C90; use /* */ or -std=c99");
    pp->reported_line_comment = true;
    return true;
}

// A comment may be passed more than once, by looking ahead, and should be warned of only once.
static void warn_of_comment(Preprocessor *pp, const char *at, const char *message) {
    Token token = span_at(pp, at, 2);
    if (token.location != pp->last_doubtful_comment)
        warn_at(pp, WARNING_COMMENT, token, "%s", message);
    pp->last_doubtful_comment = token.location;
}

const char *comment_end(Preprocessor *pp, const char *at) {
    if (*at != '/')
        return NULL;
    const char *second = skip_splices(at + 1), *limit = pp->reader->source->limit, *end = NULL;
    if (*second == '*') {
        const char *nested = NULL;
        end = block_comment_end(second + 1, limit, &nested);
        if (!end)
            fatal_at(pp, span_at(pp, at, 2), "unterminated comment: this '/*' has no '*/'");
        if (nested)
            warn_of_comment(pp, nested, "'/*' within a comment; comments do not nest");
    } else if (*second == '/' && accept_line_comment(pp, at, second + 1)) {
        end = line_comment_end(second + 1, limit);
        if (warning_is_enabled(WARNING_COMMENT) && memchr(at, '\n', end - at))
            warn_of_comment(pp, at, "multi-line comment: the final '\\' hides the next line too");
    }
    return end;
}

static const char *skip_null_bytes(Preprocessor *pp, const char *at) {
    if (!pp->is_skipping)
        warn_at(pp, WARNING_UNNAMED, span_at(pp, at, 1), "null character ignored");
    while (!*at && at < pp->reader->source->limit)
        at++;
    return at;
}

const char *skip_unusual_space(Preprocessor *pp, const char *at) {
    for (;;) {
        for (at = skip_blanks(at); is_blank(*at);)
            at++;
        const char *next = *at == '/' ? comment_end(pp, at) : splice_end(at);
        if (!*at && at < pp->reader->source->limit)
            next = skip_null_bytes(pp, at);
        if (!next)
            return at;
        at = next;
    }
}

const char *skip_space_and_lines(Preprocessor *pp, const char *at) {
    while (*(at = skip_space(pp, at)) == '\n')
        at++;
    return at;
}

static const char *find_line_event(const char *at) {
    for (;; at += BLOCK_SIZE) {
        Sixteen block = load_block(at);
        Sixteen ends = bytes_equal(block, '\n') | bytes_equal(block, '\0');
        Sixteen quotes = bytes_equal(block, '"') | bytes_equal(block, '\'');
        unsigned found = mask_of_block(ends | quotes | bytes_equal(block, '/'));
        if (found)
            return at + __builtin_ctz(found);
    }
}

const char *skip_line(Preprocessor *pp, const char *at) {
    const char *limit = pp->reader->source->limit;
    for (;;) {
        const char *start = at, *end = NULL;
        at = find_line_event(at);
        if (at == limit || (*at == '\n' && !splice_start(start, at)))
            return at;
        if (*at == '/') {
            end = comment_end(pp, at);
        } else if (*at == '"' || *at == '\'') {
            while (at > start && is_identifier_part(at[-1])) // it may be inside a number: 1'000
                at--;
            end = scan_lexeme(&pp->scanner, at, limit).end;
        }
        at = end ? end : at + 1;
    }
}

const char *unusual_hash_end(Preprocessor *pp, const char *at) {
    Lexeme lexeme = scan_lexeme(&pp->scanner, at, pp->reader->source->limit);
    return text_is(lexeme.spelling, "#") || text_is(lexeme.spelling, "%:") ? lexeme.end : NULL;
}

Token token_from_lexeme(Preprocessor *pp, Lexeme lexeme) {
    Text spelling = lexeme.spelling;
    if (lexeme.kind == TOKEN_PUNCTUATOR && spelling.length == 1) {
        Name *name = pp->one_byte_names[(uint8_t)spelling.bytes[0]];
        return (Token){.name = name, .kind = name->punctuator};
    }
    Name *name = find_or_add_name(&pp->names, spelling);
    if (lexeme.kind == TOKEN_IDENTIFIER && memchr(spelling.bytes, '\\', spelling.length)) {
        put_identifier_as_utf8(empty_scratch(pp), interned_text(&name->spelling));
        name = name_of_scratch(pp);
    }
    return (Token){.name = name, .kind = name->punctuator ? name->punctuator : lexeme.kind};
}

static inline Token take_token(Preprocessor *pp, Token token, const char *at, const char *end) {
    Reader *reader = pp->reader;
    reader->cursor = end;
    token.location = location_of(reader, at);
    return token;
}

// Any token at all, after any kind of space.
static NOINLINE Token lex_slowly(Preprocessor *pp) {
    Reader *reader = pp->reader;
    const char *at = skip_space(pp, reader->cursor), *end = at;
    Token token = {.name = pp->empty_name, .kind = TOKEN_END};
    if (!is_line_end(at)) {
        Lexeme lexeme = scan_lexeme(&pp->scanner, at, reader->source->limit);
        token = token_from_lexeme(pp, lexeme);
        end = lexeme.end;
        if (pp->options->dialect.year < C99 && token.kind == TOKEN_IDENTIFIER &&
            memchr(lexeme.spelling.bytes, '\\', lexeme.spelling.length))
            warn_at(pp, WARNING_PEDANTIC, span_at(pp, at, end - at),
                    "universal character names were added in C99");
    }
    token.flags = at != skip_splices(reader->cursor) ? FLAG_SPACE_BEFORE : 0;
    token = take_token(pp, token, at, end);
    if (UNLIKELY(token.name->is_poisoned) && !reader->allows_poison)
        error_at(pp, token, "attempt to use poisoned '%s'", token_string(token));
    return token;
}

// Whether the punctuator that starts here, if one does, has only one byte.
static inline bool stands_alone(const char *at) {
    bool is_always_alone = has_role(at[0], ROLE_ALONE), precedes_word = is_identifier_start(at[1]);
    bool precedes_gap = has_role(at[1], ROLE_ALONE | ROLE_BLANK);
    return is_always_alone | precedes_word | precedes_gap;
}

Token lex(Preprocessor *pp) {
    const char *at = skip_blanks(pp->reader->cursor), *end = NULL;
    uint8_t flags = at != pp->reader->cursor ? FLAG_SPACE_BEFORE : 0;
    Name *name = pp->one_byte_names[(uint8_t)*at];
    if (name) {
        if (stands_alone(at))
            return take_token(pp, (Token){name, 0, name->punctuator, .flags = flags}, at, at + 1);
    } else if ((end = simple_identifier_end(at))) {
        name = find_or_add_name(&pp->names, (Text){at, end - at});
        if (LIKELY(!name->is_poisoned))
            return take_token(pp, (Token){name, 0, TOKEN_IDENTIFIER, .flags = flags}, at, end);
    } else if (*at == '\n') {
        return take_token(pp, (Token){pp->empty_name, 0, TOKEN_END, .flags = flags}, at, at);
    }
    return lex_slowly(pp);
}

void check_quote(Preprocessor *pp, Token token) {
    if (token.kind == TOKEN_UNCLOSED && !pp->options->is_assembly && !pp->options->is_traditional)
        warn_at(pp, WARNING_CONSTRAINT, token, "missing terminating %c character",
                *strpbrk(token_string(token), "\"'"));
}
