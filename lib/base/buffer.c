// A number is written from its last digit back to its first, straight into the buffer.
#include "lib/base/buffer.h"

#include "lib/base/vector.h"

enum { SMALLEST_CAPACITY = 64 };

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
    char *end = at + decimal_length(value);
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

// All eight at once: each four bits are spread into a byte of their own, and adding 6 to one
// carries into its upper half just if it is a letter.
static uint64_t eight_hex_digits(uint32_t value) {
    const uint64_t ones = 0x0101010101010101;
    uint64_t spread = (value | (uint64_t)value << 16) & 0x0000ffff0000ffff;
    spread = (spread | spread << 8) & 0x00ff00ff00ff00ff;
    spread = (spread | spread << 4) & 0x0f0f0f0f0f0f0f0f;
    uint64_t letters = (spread + 6 * ones) >> 4 & ones;
    return __builtin_bswap64(spread + '0' * ones + letters * ('a' - '9' - 1));
}

char *write_hex(char *at, uint64_t value, int least_digits) {
    assert(least_digits <= NUMBER_ROOM);
    char *end = at + MAX(hex_length(value), least_digits), *digit = end;
    for (; digit - at >= 8; digit -= 8, value >>= 32)
        store64(digit - 8, eight_hex_digits(value));
    for (; digit > at; value >>= 4)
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
