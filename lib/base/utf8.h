// UTF-8, in which mini takes source files to be saved and terminals to speak.
#pragma once

#include "lib/base/buffer.h"

enum { LONGEST_UTF8 = 4 }; // bytes in a character

// Some editors start a UTF-8 file with this.
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// How many bytes to skip at the start of a file's text, which ends in NUL.
static inline size_t byte_order_mark_length(const char *text) {
    return starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
}

// Whether the byte can only be the second or a later one of a character.
static inline bool is_utf8_continuation(char byte) {
    return (byte & 0xc0) == 0x80;
}

// Whether Unicode has room for a character here: in range, and not a surrogate.
static inline bool is_unicode_scalar(uint32_t code) {
    return code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

// Reads one character, and returns its length in bytes, or 0 if it is malformed. It stops at the
// first byte that does not belong, so a NUL or a closing quote is bound enough.
size_t decode_utf8(const char *at, uint32_t *code);

// The same for the first character of a text that is not empty, and may end anywhere.
size_t decode_utf8_text(Text text, uint32_t *code);

void put_utf8(Buffer *buffer, uint32_t code);
