// The usual table of distances between every prefix of one text and every prefix of the other.
// A cell depends only on its own row and the two above, so three rows are kept in rotation.
#include "lib/base/spelling.h"

size_t edit_distance(Text a, Text b) {
    if (MAX(a.length, b.length) > LONGEST_COMPARED_SPELLING)
        return text_equal(a, b) ? 0 : MAX(a.length, b.length);
    uint16_t rows[3][LONGEST_COMPARED_SPELLING + 1];
    for (size_t j = 0; j <= b.length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a.length; i++) {
        uint16_t *row = rows[i % 3];
        const uint16_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            int best = above[j - 1] + (a.bytes[i - 1] != b.bytes[j - 1]);
            best = MIN(best, MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a.bytes[i - 1] == b.bytes[j - 2] &&
                a.bytes[i - 2] == b.bytes[j - 1])
                best = MIN(best, two_above[j - 2] + 1);
            row[j] = best;
        }
    }
    return rows[a.length % 3][b.length];
}

// The same for texts that have the same letters in any order, and seldom for others.
static unsigned letter_sum(Text text) {
    unsigned sum = 0;
    for (size_t i = 0; i < text.length; i++)
        sum += (uint8_t)text.bytes[i] * (uint8_t)text.bytes[i];
    return sum;
}

static uint64_t letter_set(Text text) {
    uint64_t set = 0;
    for (size_t i = 0; i < text.length; i++)
        set |= (uint64_t)1 << (uint8_t)text.bytes[i] % 64;
    return set;
}

// No more than the edit distance, and far cheaper: an edit brings in at most one new letter, and
// changes the length by at most one.
static size_t least_distance(Text a, Text b) {
    size_t new_letters = __builtin_popcountll(letter_set(b) & ~letter_set(a));
    return MAX(new_letters, MAX(a.length, b.length) - MIN(a.length, b.length));
}

// Of two candidates at one distance, the one with the same letters in another order is likelier.
void suggestion_consider(Suggestion *suggestion, const char *candidate) {
    Text wanted = suggestion->wanted, text = text_of(candidate);
    bool differs_in_case =
        text.length == wanted.length && strncasecmp(candidate, wanted.bytes, text.length) == 0;
    size_t most = (wanted.length + 1) / 4;
    if (!differs_in_case && least_distance(wanted, text) > most + 1)
        return;
    size_t distance = differs_in_case ? 0 : edit_distance(wanted, text);
    bool is_shuffled = letter_sum(wanted) == letter_sum(text);
    size_t cost = 2 * distance + !is_shuffled;
    if (distance > most + is_shuffled)
        return;
    if (!suggestion->best || cost < suggestion->cost)
        *suggestion = (Suggestion){wanted, candidate, cost};
}
