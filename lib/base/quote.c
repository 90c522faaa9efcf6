// Each language has its own special characters and its own way to escape them.
#include "lib/base/quote.h"

#include "lib/base/utf8.h"

static bool needs_escape(unsigned char c) {
    return c < ' ' || c > '~' || c == '"' || c == '\\';
}

// An octal escape always has three digits, so that a digit after it cannot join it.
static char *write_escape(char *at, unsigned char c) {
    *at++ = '\\';
    if (c == '"' || c == '\\') {
        *at++ = c;
    } else if (c == '\n' || c == '\t') {
        *at++ = c == '\n' ? 'n' : 't';
    } else {
        for (int shift = 6; shift >= 0; shift -= 3)
            *at++ = '0' + (c >> shift & 7);
    }
    return at;
}

void put_quoted(Buffer *buffer, Text text) {
    enum { BATCH = 256, LONGEST_ESCAPE = 4 };
    put_char(buffer, '"');
    for (size_t i = 0; i < text.length;) {
        size_t end = MIN(i + BATCH, text.length);
        char *at = buffer_reserve(buffer, (end - i) * LONGEST_ESCAPE);
        for (; i < end; i++) {
            if (UNLIKELY(needs_escape(text.bytes[i])))
                at = write_escape(at, text.bytes[i]);
            else
                *at++ = text.bytes[i];
        }
        buffer_commit(buffer, at);
    }
    put_char(buffer, '"');
}

void put_json_string(Buffer *buffer, Text text) {
    put_char(buffer, '"');
    for (size_t i = 0; i < text.length;) {
        uint32_t code = (uint8_t)text.bytes[i];
        size_t length =
            code <= '~' ? 1 : decode_utf8_text((Text){text.bytes + i, text.length - i}, &code);
        if (code == '"' || code == '\\')
            put_char(buffer, '\\');
        if (length && code >= ' ') {
            put_bytes(buffer, text.bytes + i, length);
        } else {
            put_string(buffer, "\\u");
            put_hex(buffer, code, 4);
        }
        i += MAX(length, 1);
    }
    put_char(buffer, '"');
}

void put_shell_word(Buffer *buffer, const char *word) {
    static const char plain_characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
    if (*word && !word[strspn(word, plain_characters)]) {
        put_string(buffer, word);
        return;
    }
    put_char(buffer, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            put_string(buffer, "'\\''");
        else
            put_char(buffer, *word);
    }
    put_char(buffer, '\'');
}
