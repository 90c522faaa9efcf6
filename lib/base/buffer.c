// A number is written from its last digit back to its first, straight into the buffer. Only
// put_format, which is for messages, goes through printf.
#include "lib/base/buffer.h"

#include "lib/base/vector.h"

#include <stdio.h>

enum { SMALLEST_CAPACITY = 64, USUAL_MESSAGE_ROOM = 256 };

// There is always one byte to spare, for the NUL of buffer_string and vsnprintf.
void buffer_make_room(Buffer *buffer, size_t size) {
    if (buffer->drain) {
        buffer->drained += buffer->length;
        buffer->drain(buffer);
    }
    if (size >= SIZE_MAX / 2)
        out_of_memory();
    if (size >= buffer->capacity - buffer->length)
        buffer->bytes = vector_grow(buffer->bytes, &buffer->capacity,
                                    MAX(buffer->length + size + 1, SMALLEST_CAPACITY), 1);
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

static char *write_signed(char *at, int64_t value) {
    if (value >= 0)
        return write_unsigned(at, value);
    *at = '-';
    return write_unsigned(at + 1, -(uint64_t)value);
}

char *write_hex(char *at, uint64_t value, int least_digits) {
    assert(least_digits <= NUMBER_ROOM);
    int bits = 64 - __builtin_clzll(value | 1), digits = (bits + 3) / 4;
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
    for (size_t room = USUAL_MESSAGE_ROOM;;) {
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

void put_little_endian(Buffer *buffer, uint64_t value, size_t size) {
    assert(size <= sizeof value);
    store64(buffer_reserve(buffer, sizeof value), value);
    buffer->length += size;
}

// LEB128 has seven bits of the number in each byte, lowest first. The top bit means "more".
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
