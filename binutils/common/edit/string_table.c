#include "binutils/common/edit/string_table.h"

// Compares from the ends, so that a string comes directly after those that end with it. A
// little-endian load puts the last of its eight bytes highest, which is just the order wanted.
static int compare_backwards(const void *left, const void *right) {
    Text a = ((const TableString *)left)->text, b = ((const TableString *)right)->text;
    for (; a.length >= 8 && b.length >= 8; a.length -= 8, b.length -= 8) {
        uint64_t a_word = load64(a.bytes + a.length - 8), b_word = load64(b.bytes + b.length - 8);
        if (a_word != b_word)
            return a_word < b_word ? -1 : 1;
    }
    for (; a.length && b.length; a.length--, b.length--)
        if (a.bytes[a.length - 1] != b.bytes[b.length - 1])
            return (uint8_t)a.bytes[a.length - 1] - (uint8_t)b.bytes[b.length - 1];
    return (a.length < b.length) - (a.length > b.length);
}

Buffer string_table_finish(StringTable *table) {
    VECTOR_SORT(*table, compare_backwards);
    Buffer bytes = {0};
    put_char(&bytes, '\0');
    for (size_t i = 0; i < table->count; i++) {
        Text text = table->items[i].text;
        size_t size = text.length + 1;
        if (size > bytes.length || memcmp(bytes.bytes + bytes.length - size, text.bytes, size) != 0)
            put_bytes(&bytes, text.bytes, size);
        *table->items[i].offset = bytes.length - size;
    }
    VECTOR_FREE(*table);
    return bytes;
}
