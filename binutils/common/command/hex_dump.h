// The parts of a hex dump, which shows each line of bytes both as numbers and as characters.
#pragma once

#include "lib/base/buffer.h"

enum { HEX_DUMP_LINE = 16 }; // bytes

// The bytes as characters, with a dot for each that is not printable ASCII.
void put_printable(Buffer *buffer, Text bytes);

// At most a line of bytes, padded to its full width. A group starts at each offset that divides
// by 4.
void put_hex_words(Buffer *buffer, Text bytes, uint64_t offset);

// Whole lines, each with its address.
void put_hex_dump(Buffer *buffer, Text bytes, uint64_t address);

static inline void write_hex_byte(char *at, uint8_t byte) {
    at[0] = "0123456789abcdef"[byte >> 4];
    at[1] = "0123456789abcdef"[byte & 15];
}
