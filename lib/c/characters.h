// The characters of C source: a table of classes for the bytes, and the two ways of writing any
// other character, as UTF-8 or as a universal character name such as \u00e9.
#pragma once

#include "lib/base/utf8.h"

typedef enum CharacterClass {
    CHARACTER_LETTER = 1, // with '_' and '$'
    CHARACTER_DIGIT = 2,
    CHARACTER_HEX_DIGIT = 4,
    CHARACTER_BLANK = 8, // white space other than '\n'
} CharacterClass;

extern const uint8_t character_classes[256];

static inline bool character_is(char c, unsigned classes) {
    return character_classes[(uint8_t)c] & classes;
}

static inline bool is_identifier_start(char c) {
    return character_is(c, CHARACTER_LETTER);
}

static inline bool is_identifier_part(char c) {
    return character_is(c, CHARACTER_LETTER | CHARACTER_DIGIT);
}

static inline bool is_digit(char c) {
    return (uint8_t)(c - '0') < 10;
}

static inline bool is_hex_digit(char c) {
    return character_is(c, CHARACTER_HEX_DIGIT);
}

static inline bool is_blank(char c) {
    return character_is(c, CHARACTER_BLANK);
}

// `c` is a decimal or hexadecimal digit.
static inline unsigned digit_value(char c) {
    return is_digit(c) ? c - '0' : (c | 0x20) - 'a' + 10;
}

// As decode_utf8, for a character that is written as \u and four digits or \U and eight.
size_t decode_universal_name(const char *at, uint32_t *code);

// For a scanner that has met a backslash or a byte above 127: the length of the character there
// if an identifier may hold it, and 0 if not.
size_t extended_identifier_character(const char *at, bool is_first);

// An identifier with its universal character names turned into UTF-8, so that every way of
// writing a name gives one spelling.
void put_identifier_as_utf8(Buffer *buffer, Text identifier);

// Where a word, which is not empty, first stands in the text other than inside a longer one; or
// NULL.
const char *find_word(Text text, Text word);

// In an attribute, __name__ is the same word as name.
Text without_underscores(Text name);

// A character that word processors and PDF files put in place of an ASCII one.
typedef struct Lookalike {
    uint32_t code;
    const char *name;        // "left curly double quote"
    const char *replacement; // "\"", or "" if it should just be removed
} Lookalike;

// NULL for any other character. No lookalike is taken as part of an identifier.
const Lookalike *find_lookalike(uint32_t code);
