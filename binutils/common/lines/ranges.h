// Finding which of many address ranges, nested or overlapping, most closely surrounds an address.
// Push the ranges, call ranges_sort once, then ask. A zeroed Ranges is empty and ready.
#pragma once

#include "lib/base/vector.h"

typedef struct Range {
    uint64_t start, end; // `end` is not included
    size_t item;         // what the range stands for
    size_t outer;        // the nearest range sorted before it that ends later, counted from 1; or 0
} Range;

typedef VECTOR(Range) Ranges;

static inline void ranges_add(Ranges *ranges, uint64_t start, uint64_t end, size_t item) {
    if (start < end)
        VECTOR_PUSH(*ranges, (Range){.start = start, .end = end, .item = item});
}

void ranges_sort(Ranges *ranges);

// Steps through the ranges that hold the address, from the latest start to the earliest. Pass NULL
// as `previous` for the first. Of those that start together, the shortest comes first, and then the
// one with the greatest item.
const Range *ranges_next(const Ranges *ranges, uint64_t address, const Range *previous);
