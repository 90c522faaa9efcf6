// Ranges are kept modulo the width of their type, so signed and unsigned tests are alike, and the
// opposite of a range is a range.
#include "cc1/opt/analysis/conditions.h"

#include "cc1/ir/fold.h"
#include "cc1/opt/analysis/addresses.h"

// Two unequal numbers have one order as signed and one as unsigned.
enum {
    SAME = 1,
    LESS_BELOW = 2,
    LESS_ABOVE = 4,
    GREATER_BELOW = 8,
    GREATER_ABOVE = 16,
    ANY_ORDERING = 31,
};

static unsigned orderings_of(Condition condition) {
    switch (condition) {
    case IF_EQUAL: return SAME;
    case IF_LESS: return LESS_BELOW | LESS_ABOVE;
    case IF_GREATER: return GREATER_BELOW | GREATER_ABOVE;
    case IF_BELOW: return LESS_BELOW | GREATER_BELOW;
    case IF_ABOVE: return LESS_ABOVE | GREATER_ABOVE;
    default: return ANY_ORDERING & ~orderings_of(opposite_condition(condition));
    }
}

static uint64_t all_ones(const Test *test) {
    return ir_unsigned(test->type, -1);
}

Test opposite_test(Test test) {
    uint64_t mask = all_ones(&test);
    if (test.right) {
        test.orderings ^= ANY_ORDERING;
    } else if (test.is_empty || test.span == mask) {
        test.is_empty = !test.is_empty;
        test.span = mask;
    } else {
        test.low = (test.low + test.span + 1) & mask;
        test.span = mask - test.span - 1;
    }
    return test;
}

// A test of `x + k` is kept as one of `x`.
static Test range_test(const IrFunction *function, Condition condition, Value left,
                       uint64_t constant) {
    Test test = {.type = ir_type_of(function, left)};
    uint64_t mask = all_ones(&test), greatest = mask >> 1, high = constant;
    switch (condition) {
    case IF_EQUAL: test.low = constant; break;
    case IF_LESS_EQUAL: test.low = greatest + 1; break;
    case IF_BELOW_EQUAL: test.low = 0; break;
    case IF_GREATER_EQUAL:
    case IF_ABOVE_EQUAL:
        test.low = constant;
        high = condition == IF_ABOVE_EQUAL ? mask : greatest;
        break;
    default:
        return opposite_test(range_test(function, opposite_condition(condition), left, constant));
    }
    int64_t offset = 0;
    test.span = (high - test.low) & mask;
    test.left = strip_offset(function, left, &offset);
    test.low = (test.low - offset) & mask;
    return test;
}

Test test_of_comparison(const IrFunction *function, Condition condition, Value left, Value right) {
    int64_t constant;
    if (ir_is_constant(function, right, &constant))
        return range_test(function, condition, left, constant);
    if (left > right)
        return test_of_comparison(function, swapped_condition(condition), right, left);
    return (Test){left, right, ir_type_of(function, left), .orderings = orderings_of(condition)};
}

Test test_of_truth(const IrFunction *function, Value value) {
    const Instruction *comparison = ir_at(function, value);
    if (comparison->opcode != IR_COMPARE ||
        !ir_is_integer(ir_type_of(function, left_of(comparison))))
        return range_test(function, IF_NOT_EQUAL, value, 0);
    return test_of_comparison(function, comparison->condition, ir_operand(function, value, 0),
                              ir_operand(function, value, 1));
}

Test test_of_edge(const IrFunction *function, Edge edge) {
    Test test =
        test_of_truth(function, ir_operand(function, ir_block(function, edge.from)->last, 0));
    return edge.index ? opposite_test(test) : test;
}

static bool is_within(const Test *inner, const Test *outer) {
    if (inner->right)
        return !(inner->orderings & ~outer->orderings);
    if (inner->is_empty || outer->is_empty)
        return inner->is_empty;
    uint64_t start = (inner->low - outer->low) & all_ones(outer);
    return outer->span == all_ones(outer) || range_fits(start, inner->span, outer->span);
}

Verdict follows_from(const Test *known, const Test *asked) {
    if (known->left != asked->left || known->right != asked->right)
        return UNDECIDED;
    if (is_within(known, asked))
        return ALWAYS;
    Test opposite = opposite_test(*asked);
    return is_within(known, &opposite) ? NEVER : UNDECIDED;
}

// Succeeds if the second starts inside the first, or just after it.
static bool extend_range(const Test *first, const Test *second, Test *either) {
    uint64_t mask = all_ones(first), start = (second->low - first->low) & mask;
    if (start && start - 1 > first->span)
        return false;
    *either = *first;
    either->span =
        range_fits(start, second->span, mask) ? MAX(first->span, start + second->span) : mask;
    return true;
}

bool unite_tests(const Test *first, const Test *second, Test *either) {
    if (first->left != second->left || first->right || second->right || first->is_empty ||
        second->is_empty)
        return false;
    return extend_range(first, second, either) || extend_range(second, first, either);
}

Test narrower_range(Test range, bool *is_opposite) {
    Test opposite = opposite_test(range);
    *is_opposite = !opposite.is_empty && opposite.span < range.span;
    return *is_opposite ? opposite : range;
}
