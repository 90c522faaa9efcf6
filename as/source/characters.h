// The characters of assembly text, and where a name, a string or a line of them ends.
#pragma once

#include "lib/c/block.h"
#include "lib/c/characters.h"

typedef enum ScanClass {
    SCAN_BLANK = 1,
    SCAN_NAME = 2,
    SCAN_END = 4,       // of a statement: a zero byte, or one of the next two
    SCAN_SEPARATOR = 8, // a newline, or what the machine has for one
    SCAN_COMMENT = 16,  // these three are the machine's: see Punctuation
    SCAN_OPENING_COMMENT = 32,
    SCAN_OPENS_INSTRUCTION = 64,
} ScanClass;

extern uint8_t scan_classes[256];

void scan_add_classes(const char *characters, unsigned classes);

static inline bool scan_is(char c, unsigned classes) {
    return scan_classes[(uint8_t)c] & classes;
}

static inline bool starts_name(char c) {
    return scan_is(c, SCAN_NAME) && !is_digit(c);
}

static inline const char *name_end(const char *at) {
    while (scan_is(*at, SCAN_NAME))
        at++;
    return at;
}

// The same, within a source, whose padding lets it take the usual characters sixteen at a time.
static inline const char *name_end_in_source(const char *at) {
    for (;; at += BLOCK_SIZE) {
        Sixteen block = load_block(at);
        unsigned stops = (word_bytes(block) | mask_of_block(bytes_equal(block, '.'))) ^ 0xffff;
        if (LIKELY(stops))
            return name_end(at + __builtin_ctz(stops));
    }
}

// Whether a word is this lower-case one, in either case.
bool word_is(Text word, const char *lower_case);

// Just past the string that opens at `at`, or NULL if its line ends first.
const char *quoted_end(const char *at);

// Just past the string, character constant or single character at `at`.
const char *piece_end(const char *at);

// From `at` to the end of its line, without the line's ending.
Text line_at(const char *at);

// The name characters at `at`, which may be none.
static inline Text word_at(const char *at) {
    return (Text){at, name_end(at) - at};
}
