#include "lib/c/characters.h"

enum {
    B = CHARACTER_BLANK,
    D = CHARACTER_DIGIT | CHARACTER_HEX_DIGIT,
    H = CHARACTER_LETTER | CHARACTER_HEX_DIGIT,
    L = CHARACTER_LETTER,
};

const uint8_t character_classes[256] = {
    0, 0, 0, 0, 0, 0, 0, 0, 0, B, 0, B, B, B, 0, 0, // controls
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, // controls
    B, 0, 0, 0, L, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, // !"#$%&'()*+,-./
    D, D, D, D, D, D, D, D, D, D, 0, 0, 0, 0, 0, 0, // 0123456789:;<=>?
    0, H, H, H, H, H, H, L, L, L, L, L, L, L, L, L, // @ABCDEFGHIJKLMNO
    L, L, L, L, L, L, L, L, L, L, L, 0, 0, 0, 0, L, // PQRSTUVWXYZ[\]^_
    0, H, H, H, H, H, H, L, L, L, L, L, L, L, L, L, // `abcdefghijklmno
    L, L, L, L, L, L, L, L, L, L, L, 0, 0, 0, 0, 0, // pqrstuvwxyz{|}~
};

typedef struct CodeRange {
    uint32_t first, last;
} CodeRange;

// From annex D of C11. Above the basic plane, all but the last two codes of a plane are allowed.
static const CodeRange identifier_ranges[] = {
    {0xa8, 0xa8},     {0xaa, 0xaa},     {0xad, 0xad},     {0xaf, 0xaf},     {0xb2, 0xb5},
    {0xb7, 0xba},     {0xbc, 0xbe},     {0xc0, 0xd6},     {0xd8, 0xf6},     {0xf8, 0x167f},
    {0x1681, 0x180d}, {0x180f, 0x1fff}, {0x200b, 0x200d}, {0x202a, 0x202e}, {0x203f, 0x2040},
    {0x2054, 0x2054}, {0x2060, 0x218f}, {0x2460, 0x24ff}, {0x2776, 0x2793}, {0x2c00, 0x2dff},
    {0x2e80, 0x2fff}, {0x3004, 0x3007}, {0x3021, 0x302f}, {0x3031, 0xd7ff}, {0xf900, 0xfd3d},
    {0xfd40, 0xfdcf}, {0xfdf0, 0xfe44}, {0xfe47, 0xfffd},
};

static const CodeRange combining_ranges[] = {
    {0x300, 0x36f}, {0x1dc0, 0x1dff}, {0x20d0, 0x20ff}, {0xfe20, 0xfe2f}};

static const Lookalike lookalikes[] = {
    {0x00a0, "no-break space", " "},
    {0x00b4, "acute accent", "'"},
    {0x00d7, "multiplication sign", "*"},
    {0x00f7, "division sign", "/"},
    {0x02c6, "modifier circumflex", "^"},
    {0x02dc, "small tilde", "~"},
    {0x037e, "Greek question mark", ";"},
    {0x2002, "en space", " "},
    {0x2003, "em space", " "},
    {0x2009, "thin space", " "},
    {0x200b, "zero-width space", ""},
    {0x2010, "typographic hyphen", "-"},
    {0x2011, "no-break hyphen", "-"},
    {0x2013, "en dash", "-"},
    {0x2014, "em dash", "-"},
    {0x2018, "left curly single quote", "'"},
    {0x2019, "right curly single quote", "'"},
    {0x201c, "left curly double quote", "\""},
    {0x201d, "right curly double quote", "\""},
    {0x201e, "low curly double quote", "\""},
    {0x2026, "ellipsis", "..."},
    {0x202f, "narrow no-break space", " "},
    {0x2192, "right arrow", "->"},
    {0x2212, "minus sign", "-"},
    {0x2217, "asterisk operator", "*"},
    {0x2260, "not-equal sign", "!="},
    {0x2264, "less-or-equal sign", "<="},
    {0x2265, "greater-or-equal sign", ">="},
    {0x3000, "ideographic space", " "},
    {0xfeff, "byte order mark", ""},
    {0xff08, "full-width left parenthesis", "("},
    {0xff09, "full-width right parenthesis", ")"},
    {0xff0c, "full-width comma", ","},
    {0xff1b, "full-width semicolon", ";"},
};

size_t decode_universal_name(const char *at, uint32_t *code) {
    if (at[0] != '\\' || (at[1] != 'u' && at[1] != 'U'))
        return 0;
    size_t length = at[1] == 'u' ? 6 : 10;
    *code = 0;
    for (size_t i = 2; i < length; i++) {
        if (!is_hex_digit(at[i]))
            return 0;
        *code = *code << 4 | digit_value(at[i]);
    }
    return length;
}

static bool is_in_ranges(uint32_t code, const CodeRange *ranges, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (code >= ranges[i].first && code <= ranges[i].last)
            return true;
    return false;
}

size_t extended_identifier_character(const char *at, bool is_first) {
    uint32_t code = 0;
    size_t length = *at == '\\' ? decode_universal_name(at, &code) : decode_utf8(at, &code);
    if (!length || find_lookalike(code))
        return 0;
    if (code > 0xffff)
        return code <= 0xeffff && (code & 0xffff) <= 0xfffd ? length : 0;
    if (is_first && is_in_ranges(code, combining_ranges, COUNT_OF(combining_ranges)))
        return 0;
    return is_in_ranges(code, identifier_ranges, COUNT_OF(identifier_ranges)) ? length : 0;
}

void put_identifier_as_utf8(Buffer *buffer, Text identifier) {
    for (size_t i = 0; i < identifier.length;) {
        uint32_t code;
        size_t length = decode_universal_name(identifier.bytes + i, &code);
        if (length)
            put_utf8(buffer, code);
        else
            put_char(buffer, identifier.bytes[i]);
        i += length ? length : 1;
    }
}

const char *find_word(Text text, Text word) {
    const char *end = text.bytes + text.length;
    for (const char *at = text.bytes; (at = memmem(at, end - at, word.bytes, word.length)); at++) {
        const char *after = at + word.length;
        if ((at == text.bytes || !is_identifier_part(at[-1])) &&
            (after == end || !is_identifier_part(*after)))
            return at;
    }
    return NULL;
}

Text without_underscores(Text name) {
    bool is_wrapped = name.length > 4 && memcmp(name.bytes, "__", 2) == 0 &&
                      memcmp(name.bytes + name.length - 2, "__", 2) == 0;
    return is_wrapped ? (Text){name.bytes + 2, name.length - 4} : name;
}

const Lookalike *find_lookalike(uint32_t code) {
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++)
        if (lookalikes[i].code == code)
            return &lookalikes[i];
    return NULL;
}
