#include "binutils/common/lines/ranges.h"

static int compare_ranges(const void *left, const void *right) {
    const Range *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

void ranges_sort(Ranges *ranges) {
    VECTOR_SORT(*ranges, compare_ranges);
    uint64_t reach = 0;
    for (size_t i = 0; i < ranges->count; i++)
        ranges->items[i].reach = reach = MAX(reach, ranges->items[i].end);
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
    size_t i = previous ? (size_t)(previous - ranges->items) : count_starting_by(ranges, address);
    while (i-- && ranges->items[i].reach > address)
        if (ranges->items[i].end > address)
            return &ranges->items[i];
    return NULL;
}
