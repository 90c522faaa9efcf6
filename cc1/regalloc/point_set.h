// A set of points in the code, which finds the next member after any point in a few steps.
//
// It is a bitmap with smaller ones above it: each bit of one level says whether a word of the level
// below has any bit set.
#pragma once

#include "lib/base/arena.h"

// Instruction i reads at point 2i and writes at point 2i + 1.
typedef uint32_t Point;

enum { POINT_SET_LEVELS = 6 }; // enough for every Point

typedef struct PointSet {
    uint64_t *levels[POINT_SET_LEVELS];
    unsigned level_count;
} PointSet;

// A set for the points up to `last`. That one is always a member, so every search has an answer.
PointSet point_set_create(Arena *arena, Point last);

void point_set_add(PointSet *set, Point point);
void point_set_remove(PointSet *set, Point point);

// The least member that is not below the point.
Point point_set_next(const PointSet *set, Point point);
