#include "cc1/regalloc/life.h"

uint32_t find_range(const Life *life, Point point) {
    uint32_t low = 0, high = life->range_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (life->ranges[middle].end <= point)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool is_live_at(const Life *life, Point point) {
    uint32_t index = find_range(life, point);
    return index < life->range_count && life->ranges[index].start <= point;
}

void reserve_ranges(Arena *arena, Life *life, uint32_t total) {
    if (total <= life->range_capacity)
        return;
    life->range_capacity = 2 * total;
    Range *ranges = ARENA_ARRAY(arena, Range, life->range_capacity);
    if (life->range_count)
        memcpy(ranges, life->ranges, life->range_count * sizeof(Range));
    life->ranges = ranges;
}

// Each range of the one with fewer is looked up in the other.
Life intersect_lives(Arena *arena, const Life *first, const Life *second) {
    if (first->range_count > second->range_count)
        return intersect_lives(arena, second, first);
    Life both = {0};
    for (uint32_t i = 0; i < first->range_count; i++) {
        Range range = first->ranges[i];
        for (uint32_t k = find_range(second, range.start);
             k < second->range_count && second->ranges[k].start < range.end; k++) {
            reserve_ranges(arena, &both, both.range_count + 1);
            both.ranges[both.range_count++] = (Range){MAX(range.start, second->ranges[k].start),
                                                      MIN(range.end, second->ranges[k].end)};
        }
    }
    return both;
}
