// A life: the ranges of the code over which a value is wanted, and the instructions that name it.
#pragma once

#include "cc1/machine/backend.h"
#include "cc1/regalloc/point_set.h"

static inline Point read_point(uint32_t index) {
    return 2 * index;
}

static inline Point write_point(uint32_t index) {
    return 2 * index + 1;
}

typedef struct Range {
    Point start, end; // the end is not included
} Range;

// All that one instruction does with a value.
typedef struct Reference {
    uint32_t index;
    uint8_t role;
} Reference;

// The points over which a register must be held for it.
static inline Point start_of_reference(Reference reference) {
    return reference.role & (READ | EARLY) ? read_point(reference.index)
                                           : write_point(reference.index);
}

static inline Point end_of_reference(Reference reference) {
    return (reference.role & WRITE ? write_point(reference.index) : read_point(reference.index)) +
           1;
}

// Where something is live and where it is used. Both lists are sorted.
typedef struct Life {
    Range *ranges;
    Reference *references;
    uint32_t range_count, reference_count;
    uint32_t range_capacity; // 0 if there is no room to grow in place
} Life;

// The first range that ends after the point, or the count if there is none.
uint32_t find_range(const Life *life, Point point);
bool is_live_at(const Life *life, Point point);

static inline bool is_live_after(const Life *life, Reference reference) {
    return is_live_at(life, end_of_reference(reference));
}

// Makes room for `total` ranges.
void reserve_ranges(Arena *arena, Life *life, uint32_t total);

// The ranges over which both are live, without any references.
Life intersect_lives(Arena *arena, const Life *first, const Life *second);
