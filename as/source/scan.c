// The parts of scanning that are too long or too rare to be inline: comments, strings, and passing
// over text.
#include "as/source/scan.h"

char peek_past_comments(Assembler *as) {
    const char *end = as->sources.current->end;
    while (as->at[0] == '/' && as->at[1] == '*') {
        const char *close = as->at + 2;
        while (close != end && (close[0] != '*' || close[1] != '/'))
            close++;
        if (close == end)
            error_at(as, as->at, "this comment has no closing */");
        as->at = close == end ? end : close + 2;
        while (scan_is(*as->at, SCAN_BLANK))
            as->at++;
    }
    return as->at[0] == '/' && as->at[1] == '/' ? '\n' : *as->at;
}

void expected(Assembler *as, const char *what) {
    if (at_statement_end(as))
        reject(as, as->at, "expected %s before the end of the statement", what);
    const char *end = name_end(as->at + (*as->at == '%'));
    int length = MAX(end - as->at, 1);
    reject(as, as->at, "expected %s, not '%.*s'", what, length, as->at);
}

void expect(Assembler *as, char c) {
    if (!accept(as, c))
        expected(as, (char[]){'\'', c, '\'', '\0'});
}

bool accept_word(Assembler *as, const char *lower_case) {
    Text word = read_word(as);
    if (word_is(word, lower_case))
        return true;
    as->at = word.bytes;
    return false;
}

// From the backslash, which stands for itself at the end of a line.
static inline char read_escape(const char **place) {
    static const char LETTERS[] = "bfnrtv", MEANINGS[] = "\b\f\n\r\t\v";
    const char *at = *place + 1;
    unsigned code = 0;
    if (is_digit(*at)) {
        for (int i = 0; i < 3 && is_digit(*at); i++)
            code = code * 8 + (*at++ - '0');
    } else if (!*at || *at == '\n') {
        code = '\\';
    } else if ((*at | 0x20) == 'x') {
        for (at++; is_hex_digit(*at); at++)
            code = code * 16 + digit_value(*at);
    } else {
        const char *letter = strchr(LETTERS, *at);
        code = letter ? MEANINGS[letter - LETTERS] : *at;
        at++;
    }
    *place = at;
    return (char)code;
}

char read_character(Assembler *as) {
    return *as->at == '\\' ? read_escape(&as->at) : *as->at++;
}

Text read_string(Assembler *as) {
    if (peek(as) != '"')
        expected(as, "a string in double quotes");
    enum { PIECE = 256 }; // room is made for so many bytes at a time
    const char *at = as->at + 1;
    size_t plain = strcspn(at, "\"\\\n"); // most strings have no escape
    as->string.length = 0;
    put_bytes(&as->string, at, plain);
    for (at += plain; *at != '"';) {
        char *to = buffer_reserve(&as->string, PIECE), *end = to + PIECE;
        while (to < end && *at != '"') {
            bool is_escape = *at == '\\';
            if (UNLIKELY(!at[is_escape] || at[is_escape] == '\n'))
                reject(as, as->at, "this string has no closing quote");
            *to++ = is_escape ? read_escape(&at) : *at++;
        }
        buffer_commit(&as->string, to);
    }
    as->at = at + 1;
    return (Text){buffer_string(&as->string), as->string.length};
}

Text read_name(Assembler *as) {
    if (starts_name(peek(as)))
        return read_word(as);
    const char *at = as->at;
    if (*at != '"')
        expected(as, "a name");
    Text name = read_string(as);
    if (!name.length || strlen(name.bytes) != name.length)
        reject(as, at, "a name cannot be empty or hold a zero byte");
    return name;
}

Text read_rest(Assembler *as) {
    peek(as);
    const char *start = as->at, *end = start;
    while (!at_statement_end(as))
        as->at = end = piece_end(as->at);
    return (Text){start, end - start};
}

void skip_line(Assembler *as) {
    const char *end = as->sources.current->end;
    const char *newline = memchr(as->at, '\n', end - as->at);
    as->at = newline ? newline + 1 : end;
}

void leave_statement(Assembler *as) {
    if (scan_is(*as->at, SCAN_SEPARATOR))
        as->at++;
    else
        skip_line(as);
}

bool skip_to_next_keyword(Assembler *as, Text *keyword) {
    read_rest(as);
    leave_statement(as);
    do
        *keyword = read_word(as);
    while (keyword->length && accept(as, ':'));
    return keyword->length || as->at < as->sources.current->end;
}
