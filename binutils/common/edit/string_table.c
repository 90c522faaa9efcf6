// Strings are sorted by their ends, so that each comes directly after those that end with it, and
// need be compared only with the one before.
//
// C++ names are long and end alike, so comparing whole strings would read the same bytes over and
// over. Instead they are sorted by their last eight bytes, held in one number. Only those that tie
// are sorted again, by the eight bytes before.
#include "binutils/common/edit/string_table.h"

enum { KEY_SIZE = sizeof(uint64_t), BEFORE_START = UINT8_MAX, FEW = 12 };

// The bytes that lie before the last `skipped`. A little-endian load puts the last of them highest,
// which is just the order wanted. None is 0, so each can be made one less. That frees BEFORE_START
// to fill the key of a short string, which then comes after the longer ones.
static uint64_t key_of(Text text, size_t skipped) {
    size_t left = text.length - skipped;
    if (left >= KEY_SIZE)
        return load64(text.bytes + left - KEY_SIZE) - 0x0101010101010101;
    uint64_t key = UINT64_MAX;
    for (size_t i = 0; i < left; i++)
        key = key >> 8 | (uint64_t)((uint8_t)text.bytes[i] - 1) << 56;
    return key;
}

static void sort_by_insertion(TableString *strings, size_t count) {
    for (size_t i = 1; i < count; i++) {
        TableString moved = strings[i];
        size_t at = i;
        for (; at && strings[at - 1].key > moved.key; at--)
            strings[at] = strings[at - 1];
        strings[at] = moved;
    }
}

// A merge sort. Which half comes next cannot be predicted, so it is chosen without a branch.
static void sort_by_key(TableString *strings, size_t count, TableString *spare) {
    if (count <= FEW) {
        sort_by_insertion(strings, count);
        return;
    }
    size_t half = count / 2;
    sort_by_key(strings, half, spare);
    sort_by_key(strings + half, count - half, spare);
    if (strings[half - 1].key <= strings[half].key)
        return;
    const TableString *left = memcpy(spare, strings, half * sizeof *spare), *right = strings + half;
    TableString *to = strings;
    while (left < spare + half && right < strings + count) {
        bool takes_right = right->key < left->key;
        *to++ = *(takes_right ? right : left);
        right += takes_right;
        left += !takes_right;
    }
    memcpy(to, left, (spare + half - left) * sizeof *spare);
}

// Strings that are known to be alike in their last `skipped` bytes.
typedef struct Tie {
    TableString *strings;
    size_t count, skipped;
} Tie;

static void sort_by_ends(StringTable *table) {
    TableString *spare = reallocate(NULL, table->count / 2, sizeof *spare);
    VECTOR(Tie) ties = {0};
    VECTOR_PUSH(ties, (Tie){table->items, table->count, 0});
    while (ties.count) {
        Tie tie = VECTOR_POP(ties);
        for (size_t i = 0; i < tie.count; i++)
            tie.strings[i].key = key_of(tie.strings[i].text, tie.skipped);
        sort_by_key(tie.strings, tie.count, spare);
        for (size_t first = 0, end = 0; first < tie.count; first = end) {
            uint64_t key = tie.strings[first].key;
            while (end < tie.count && tie.strings[end].key == key)
                end++;
            if (end - first > 1 && (uint8_t)key != BEFORE_START)
                VECTOR_PUSH(ties, (Tie){tie.strings + first, end - first, tie.skipped + KEY_SIZE});
        }
    }
    VECTOR_FREE(ties);
    free(spare);
}

Buffer string_table_finish(StringTable *table) {
    sort_by_ends(table);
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
