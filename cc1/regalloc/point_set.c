#include "cc1/regalloc/point_set.h"

enum { WORD_BITS = 64 };

static uint64_t bit_for(uint32_t index) {
    return (uint64_t)1 << index % WORD_BITS;
}

PointSet point_set_create(Arena *arena, Point last) {
    PointSet set = {0};
    uint32_t last_index = last;
    do {
        last_index /= WORD_BITS;
        set.levels[set.level_count++] = ARENA_ARRAY(arena, uint64_t, last_index + 1);
    } while (last_index);
    point_set_add(&set, last);
    return set;
}

void point_set_add(PointSet *set, Point point) {
    for (uint32_t level = 0, index = point; level < set->level_count; level++, index /= WORD_BITS) {
        uint64_t *word = &set->levels[level][index / WORD_BITS], before = *word;
        *word |= bit_for(index);
        if (before)
            return;
    }
}

void point_set_remove(PointSet *set, Point point) {
    for (uint32_t level = 0, index = point; level < set->level_count; level++, index /= WORD_BITS) {
        uint64_t *word = &set->levels[level][index / WORD_BITS];
        *word &= ~bit_for(index);
        if (*word)
            return;
    }
}

// Climbs until a word has a later bit, and then follows the lowest bits down.
Point point_set_next(const PointSet *set, Point point) {
    uint32_t level = 0, index = point;
    uint64_t later;
    while (!(later = set->levels[level][index / WORD_BITS] >> index % WORD_BITS)) {
        index = index / WORD_BITS + 1;
        level++;
    }
    index += __builtin_ctzll(later);
    while (level--)
        index = index * WORD_BITS + __builtin_ctzll(set->levels[level][index]);
    return index;
}
