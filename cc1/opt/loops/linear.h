// Values that change by the same amount on every turn of a loop, such as the address of `a[i * n +
// j]` as either index counts.
#pragma once

#include "cc1/opt/loops/loop_shape.h"

typedef struct CountedLoop {
    IrFunction *function;
    const Loops *loops;
    const NaturalLoop *loop;
    Edge back;
    IrBuilder before; // in the preheader
} CountedLoop;

// False unless the loop is innermost and has one latch.
bool begin_counted_loop(CountedLoop *counted, IrFunction *function, const Loops *loops,
                        const NaturalLoop *loop);

static inline bool is_invariant(const CountedLoop *counted, Value value) {
    return !loop_contains(counted->loops, counted->loop, ir_at(counted->function, value)->block);
}

// How a loop's latch ends it: a counter, with a constant added, is compared with an invariant.
typedef struct Bound {
    Counter counter;
    int64_t offset;
    Condition goes_on;
    Value limit;
} Bound;

bool find_bound(const CountedLoop *counted, Bound *bound);

// Computes in the preheader, in the pointer type, how many turns follow the first. That can be done
// only if the bound has_sure_turns.
bool has_sure_turns(const Bound *bound);
Value build_further_turns(CountedLoop *counted, const Bound *bound);

// How many turns there are in all, for any step and with less work; but only if the I32 `is_right`
// is not zero, and only if the answer is not.
Value build_likely_turns(CountedLoop *counted, const Bound *bound, Value *is_right);

// A value of the pointer type that is something invariant plus a multiple of one counter.
typedef struct Linear {
    Value counter;       // its phi; 0 if the whole is invariant
    bool is_fixed;       // the multiple is a constant
    int64_t multiple;    // that constant
    unsigned operations; // done on every turn
} Linear;

bool find_linear(const CountedLoop *counted, Value value, Linear *linear);

// Whether on each turn the address is that of the next element of an array of this type. If so,
// `start` is the first value of its counter.
bool is_consecutive(const CountedLoop *counted, Value address, IrType type, Value *start);

// These take a linear value, and compute in the preheader what it would be for one value of its
// counter, and how much it grows when the counter grows by 1.
Value build_value_at(CountedLoop *counted, Value value, Value counter);
Value build_slope(CountedLoop *counted, Value value);
