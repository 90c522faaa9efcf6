#include "lib/base/buffer.h"

#include "lib/base/vector.h"

#include <stdio.h>

// There is always one byte to spare, for the NUL of buffer_string and vsnprintf.
void buffer_make_room(Buffer *buffer, size_t size) {
    if (buffer->drain)
        buffer->drain(buffer);
    if (size >= SIZE_MAX / 2)
        out_of_memory();
    if (size >= buffer->capacity - buffer->length)
        buffer->bytes =
            vector_grow(buffer->bytes, &buffer->capacity, MAX(buffer->length + size + 1, 64), 1);
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

char *buffer_string(Buffer *buffer) {
    *buffer_reserve(buffer, 0) = '\0';
    return buffer->bytes;
}

char *write_unsigned(char *at, uint64_t value) {
    char *end = at + 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > at; value /= 10)
        *--digit = '0' + value % 10;
    return end;
}

char *write_signed(char *at, int64_t value) {
    if (value >= 0)
        return write_unsigned(at, value);
    *at = '-';
    return write_unsigned(at + 1, -(uint64_t)value);
}

char *write_hex(char *at, uint64_t value, int least_digits) {
    assert(least_digits <= NUMBER_ROOM);
    int digits = (67 - __builtin_clzll(value | 1)) / 4;
    char *end = at + MAX(digits, least_digits);
    for (char *digit = end; digit > at; value >>= 4)
        *--digit = "0123456789abcdef"[value & 15];
    return end;
}

void put_repeated(Buffer *buffer, char c, size_t count) {
    memset(buffer_reserve(buffer, count), c, count);
    buffer->length += count;
}

void put_signed(Buffer *buffer, int64_t value) {
    buffer_commit(buffer, write_signed(buffer_reserve(buffer, NUMBER_ROOM), value));
}

void put_unsigned(Buffer *buffer, uint64_t value) {
    buffer_commit(buffer, write_unsigned(buffer_reserve(buffer, NUMBER_ROOM), value));
}

void put_hex(Buffer *buffer, uint64_t value, int least_digits) {
    buffer_commit(buffer, write_hex(buffer_reserve(buffer, NUMBER_ROOM), value, least_digits));
}

void put_format_list(Buffer *buffer, const char *format, va_list arguments) {
    for (size_t room = 256;;) {
        va_list copy;
        va_copy(copy, arguments);
        int length = vsnprintf(buffer_reserve(buffer, room), room + 1, format, copy);
        va_end(copy);
        if (length < 0)
            out_of_memory();
        if ((size_t)length <= room) {
            buffer->length += length;
            return;
        }
        room = length;
    }
}

void put_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_format_list(buffer, format, arguments);
    va_end(arguments);
}

static bool needs_escape(unsigned char c) {
    return c < ' ' || c > '~' || c == '"' || c == '\\';
}

static char *write_escape(char *at, unsigned char c) {
    *at++ = '\\';
    if (c == '"' || c == '\\' || c == '\n' || c == '\t')
        *at++ = c == '\n' ? 'n' : c == '\t' ? 't' : c;
    else
        for (int shift = 6; shift >= 0; shift -= 3)
            *at++ = '0' + (c >> shift & 7);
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

// The length of the well-formed UTF-8 character that starts with a byte above 127, or 0.
static size_t utf8_length(const uint8_t *at, size_t room) {
    size_t length = *at < 0xc2 || *at > 0xf4 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : 4;
    for (size_t i = 1; i < length; i++)
        if (i == room || (at[i] & 0xc0) != 0x80)
            return 0;
    return length;
}

void put_json_string(Buffer *buffer, Text text) {
    put_char(buffer, '"');
    for (size_t i = 0; i < text.length;) {
        const uint8_t *at = (const uint8_t *)text.bytes + i;
        size_t length = *at < 0x80 ? *at >= ' ' : utf8_length(at, text.length - i);
        if (*at == '"' || *at == '\\')
            put_char(buffer, '\\');
        if (length) {
            put_bytes(buffer, at, length);
        } else {
            put_string(buffer, "\\u");
            put_hex(buffer, *at, 4);
        }
        i += length ? length : 1;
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

void put_little_endian(Buffer *buffer, uint64_t value, size_t size) {
    assert(size <= sizeof value);
    store64(buffer_reserve(buffer, sizeof value), value);
    buffer->length += size;
}

void put_uleb128(Buffer *buffer, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        put_char(buffer, (char)(value | 0x80));
    put_char(buffer, (char)value);
}

void put_sleb128(Buffer *buffer, int64_t value) {
    for (; value < -0x40 || value >= 0x40; value >>= 7)
        put_char(buffer, (char)(value | 0x80));
    put_char(buffer, (char)(value & 0x7f));
}
