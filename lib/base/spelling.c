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
