// A character's first byte says how many follow, and each of those carries six more bits:
//
//     0xxxxxxx    110xxxxx 10xxxxxx    1110xxxx 10xxxxxx 10xxxxxx    11110xxx 10xxxxxx ...
//
// Only the shortest form of a character is well formed.
#include "lib/base/utf8.h"

size_t decode_utf8(const char *at, uint32_t *code) {
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = *at;
    *code = lead;
    if (lead < 0x80)
        return 1;
    if (lead < 0xc0 || lead >= 0xf8)
        return 0;
    size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    uint32_t value = lead & (0x7f >> length);
    for (size_t i = 1; i < length; i++) {
        if (!is_utf8_continuation(at[i]))
            return 0;
        value = value << 6 | (at[i] & 0x3f);
    }
    if (value < least_of_length[length] || !is_unicode_scalar(value))
        return 0;
    *code = value;
    return length;
}

size_t decode_utf8_text(Text text, uint32_t *code) {
    char padded[LONGEST_UTF8] = {0};
    memcpy(padded, text.bytes, MIN(text.length, sizeof padded));
    return decode_utf8(padded, code);
}

void put_utf8(Buffer *buffer, uint32_t code) {
    static const uint8_t lead_bits[] = {0, 0xc0, 0xe0, 0xf0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    put_char(buffer, (char)(lead_bits[following] | code >> 6 * following));
    while (following--)
        put_char(buffer, (char)(0x80 | (code >> 6 * following & 0x3f)));
}
