// Finding runs of printable characters in a stream that arrives a block at a time. A run that is
// already long enough is printed as it comes, so memory does not depend on the input.
#pragma once

#include "lib/base/buffer.h"

typedef struct Scanner {
    // What to look for.
    size_t least_length;
    size_t character_size; // 1, 2 or 4 bytes
    bool is_big_endian, takes_high_bytes, takes_all_white_space;

    // How to print it.
    Buffer *out;
    const char *file_name; // NULL to leave it out
    int radix;             // of the offset; 0 to leave it out
    Text separator;

    uint64_t offset; // of the next block
    bool is_in_string;
} Scanner;

// Returns how many bytes were dealt with. The rest may be the start of a string, and must begin the
// next block. The 64 bytes after the block may be read, whatever they hold.
size_t scan_block(Scanner *scanner, Text block);

// Ends the last string of a file or section.
void scan_end(Scanner *scanner);

// A place at or after `from` that no string spans, or the end of the text.
size_t scan_find_break(const Scanner *scanner, Text text, size_t from);
