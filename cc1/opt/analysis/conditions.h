// Reasoning about integer comparisons: what one that is known to hold says about another.
#pragma once

#include "cc1/ir/edit.h"

// A test of one value against constants is a range, which may wrap around: `left` is one of the
// values from `low` to `low + span`. A test of two values is the set of ways in which they may lie.
typedef struct Test {
    Value left, right; // `right` is 0 for a range
    uint8_t type;      // an IrType
    uint8_t orderings;
    bool is_empty;
    uint64_t low, span;
} Test;

typedef enum Verdict { NEVER, ALWAYS, UNDECIDED } Verdict;

Test test_of_comparison(const IrFunction *function, Condition condition, Value left, Value right);

// That the value is not zero, as a branch asks.
Test test_of_truth(const IrFunction *function, Value value);

// What holds when control takes this edge of a branch.
Test test_of_edge(const IrFunction *function, Edge edge);

Test opposite_test(Test test);

// Whether `asked` holds, given that `known` does.
Verdict follows_from(const Test *known, const Test *asked);

// Makes one range that holds when either of two does, if there is one.
bool unite_tests(const Test *first, const Test *second, Test *either);

// A range and its opposite ask the same question. Returns the one with the smaller span.
Test narrower_range(Test range, bool *is_opposite);
