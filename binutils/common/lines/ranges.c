#include "binutils/common/lines/ranges.h"

static int compare_ranges(const void *left, const void *right) {
    const Range *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

// Of the first `count` ranges, the last that ends after the address, counted from 1; or 0. All that
// lie between a range and its outer one end no later than it does, so they need not be looked at.
static size_t last_ending_after(const Ranges *ranges, size_t count, uint64_t address) {
    while (count && ranges->items[count - 1].end <= address)
        count = ranges->items[count - 1].outer;
    return count;
}

void ranges_sort(Ranges *ranges) {
    VECTOR_SORT(*ranges, compare_ranges);
    for (size_t i = 0; i < ranges->count; i++)
        ranges->items[i].outer = last_ending_after(ranges, i, ranges->items[i].end);
}

static size_t count_starting_by(const Ranges *ranges, uint64_t address) {
    size_t low = 0, high = ranges->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ranges->items[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Range *ranges_next(const Ranges *ranges, uint64_t address, const Range *previous) {
    size_t count =
        previous ? (size_t)(previous - ranges->items) : count_starting_by(ranges, address);
    size_t found = last_ending_after(ranges, count, address);
    return found ? &ranges->items[found - 1] : NULL;
}
