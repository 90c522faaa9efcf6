// Arithmetic on intervals: if x is from 0 to 9 and y from 1 to 2, then x + y is from 1 to 11.
#pragma once

#include "cc1/ir/edit.h"

// The signed numbers from `low` to `high`. It is empty if `low` is the greater.
typedef struct Interval {
    int64_t low, high;
} Interval;

#define NO_NUMBERS ((Interval){INT64_MAX, INT64_MIN})

static inline Interval all_numbers(IrType type) {
    int64_t greatest = INT64_MAX >> (64 - 8 * ir_size(type));
    return (Interval){-greatest - 1, greatest};
}

static inline bool is_empty_interval(Interval interval) {
    return interval.low > interval.high;
}

static inline bool lies_within(Interval inner, Interval outer) {
    return inner.low >= outer.low && inner.high <= outer.high;
}

static inline Interval intersection(Interval a, Interval b) {
    return (Interval){MAX(a.low, b.low), MIN(a.high, b.high)};
}

// The least that holds both. An empty one must be NO_NUMBERS.
static inline Interval hull(Interval a, Interval b) {
    return (Interval){MIN(a.low, b.low), MAX(a.high, b.high)};
}

// What a pure operation on one or two integers may give. Neither interval may be empty.
Interval interval_of_operation(const IrFunction *function, const Instruction *operation,
                               Interval left, Interval right);

// A sum in a type. Unless it is exact, it may wrap round.
Interval interval_of_sum(IrType type, Interval left, Interval right, bool is_exact);

// The numbers of `left` that may stand in this relation to one of `right`.
Interval constrain(Interval left, Condition condition, Interval right);
