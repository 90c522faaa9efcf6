// A buffer collects bytes, and formats numbers without printf. A zeroed Buffer grows in memory.
// The buffer of an Output drains into its file when full, so one printer serves both.
#pragma once

#include "lib/base/text.h"

#include <stdarg.h>

typedef struct Buffer {
    char *bytes;
    size_t length, capacity;
    void (*drain)(struct Buffer *buffer); // if set, takes bytes from a buffer that is full
    size_t drained;                       // how much that has taken
} Buffer;

static inline size_t buffer_total(const Buffer *buffer) {
    return buffer->drained + buffer->length;
}

void buffer_make_room(Buffer *buffer, size_t size);
void buffer_free(Buffer *buffer);

// For hot loops: buffer_reserve gives a place for up to `size` bytes, and buffer_commit takes the
// end of what was written there.
static inline char *buffer_reserve(Buffer *buffer, size_t size) {
    if (UNLIKELY(size >= buffer->capacity - buffer->length))
        buffer_make_room(buffer, size);
    return buffer->bytes + buffer->length;
}

static inline void buffer_commit(Buffer *buffer, const char *end) {
    buffer->length = end - buffer->bytes;
}

static inline void put_char(Buffer *buffer, char c) {
    *buffer_reserve(buffer, 1) = c;
    buffer->length++;
}

static inline void put_bytes(Buffer *buffer, const void *bytes, size_t size) {
    if (size)
        memcpy(buffer_reserve(buffer, size), bytes, size);
    buffer->length += size;
}

static inline void put_text(Buffer *buffer, Text text) {
    put_bytes(buffer, text.bytes, text.length);
}

static inline void put_string(Buffer *buffer, const char *string) {
    put_bytes(buffer, string, strlen(string));
}

void put_repeated(Buffer *buffer, char c, size_t count);
void put_signed(Buffer *buffer, int64_t value);
void put_unsigned(Buffer *buffer, uint64_t value);
void put_hex(Buffer *buffer, uint64_t value, int least_digits); // lower case, without 0x

// As printf. It is quick for %s, %c, %d, %u and %x, though slower than the functions above.
PRINTF_LIKE(2) void put_format(Buffer *buffer, const char *format, ...);
void put_format_list(Buffer *buffer, const char *format, va_list arguments);

// Binary forms.
void put_little_endian(Buffer *buffer, uint64_t value, size_t size);
void put_uleb128(Buffer *buffer, uint64_t value);
void put_sleb128(Buffer *buffer, int64_t value);

// What a buffer in memory holds, ended by NUL. It is good until the buffer changes.
char *buffer_string(Buffer *buffer);

// These write at most NUMBER_ROOM bytes into reserved space, and return the end.
enum { NUMBER_ROOM = 24 };
char *write_unsigned(char *at, uint64_t value);
char *write_hex(char *at, uint64_t value, int least_digits);

static inline int decimal_length(uint64_t value) {
    int length = 1;
    for (; value >= 10; value /= 10)
        length++;
    return length;
}

static inline int hex_length(uint64_t value) {
    return (64 - __builtin_clzll(value | 1) + 3) / 4;
}
