// What the tags of two accesses say about them. Passes ask through alias.h.
#pragma once

#include "cc1/opt/analysis/alias.h"

// Whether `restrict` keeps them apart, if there is no IR_RESTRICT_BOUND between them.
static inline bool are_restricted(AccessTag first, AccessTag second) {
    return (first.based & second.apart) | (first.apart & second.based) |
           (first.inlined_based & second.inlined_apart) |
           (first.inlined_apart & second.inlined_based);
}

static inline bool heeds_bounds(AccessTag tag) {
    return tag.inlined_based | tag.inlined_apart;
}

// Whether their types forbid either to read what the other stored.
bool have_distinct_types(const IrFunction *function, const Extent *first, const Extent *second);
