// What the branches on the way to a block have shown. Each value has a stack of the tests that
// concern it, from which those of finished subtrees are dropped when they are next seen.
#include "cc1/opt/simplify/simplifier.h"

enum { MOST_FACTS_TRIED = 8 };

static uint32_t latest_fact(Simplifier *simplifier, Value value, BlockId block) {
    uint32_t *latest = &knowledge_of(simplifier, value)->facts;
    while (*latest && !dominates(&simplifier->dominators, simplifier->facts[*latest].block, block))
        *latest = simplifier->facts[*latest].earlier;
    return *latest;
}

static void add_fact(Simplifier *simplifier, Value value, Test test, BlockId block) {
    uint32_t earlier = latest_fact(simplifier, value, block);
    simplifier->facts[++simplifier->fact_count] = (Fact){test, block, earlier};
    knowledge_of(simplifier, value)->facts = simplifier->fact_count;
}

// Only the removal of checks looks for a test of two values under the second.
void learn_from_edge(Simplifier *simplifier, BlockId block) {
    const IrFunction *function = simplifier->function;
    if (ir_block(function, block)->predecessor_count != 1)
        return;
    Edge edge = ir_incoming_edge(function, block, 0);
    if (ir_terminator(function, edge.from)->opcode != IR_BRANCH)
        return;
    Test test = test_of_edge(function, edge);
    add_fact(simplifier, test.left, test, block);
    if (function->settings->checks && test.right && test.right != test.left)
        add_fact(simplifier, test.right, test, block);
}

// The range that a value's known bits confine it to.
static Test natural_range(Simplifier *simplifier, Value value) {
    Test range = {.left = value, .type = type_of(simplifier, value)};
    uint64_t mask = ir_unsigned(range.type, -1), span = mask >> sign_copies(simplifier, value);
    int64_t constant;
    if (is_constant(simplifier, value, &constant)) {
        range.low = constant & mask;
    } else if (possible_bits(simplifier, value) <= span) {
        range.span = possible_bits(simplifier, value);
    } else {
        range.low = ~(span >> 1) & mask;
        range.span = span;
    }
    return range;
}

Verdict decide(Simplifier *simplifier, const Test *test) {
    Verdict verdict = UNDECIDED;
    if (!test->right) {
        Test range = natural_range(simplifier, test->left);
        verdict = follows_from(&range, test);
    }
    uint32_t fact = latest_fact(simplifier, test->left, simplifier->builder.block);
    for (int i = 0; fact && verdict == UNDECIDED && i < MOST_FACTS_TRIED; i++) {
        verdict = follows_from(&simplifier->facts[fact].test, test);
        fact = simplifier->facts[fact].earlier;
    }
    return verdict;
}

bool is_never_negative(Simplifier *simplifier, Value value) {
    IrType type = type_of(simplifier, value);
    Test test = {.left = value, .type = type, .span = ir_unsigned(type, -1) >> 1};
    return decide(simplifier, &test) == ALWAYS;
}

// All numbers of the type, if the range wraps from the greatest to the least.
static Interval interval_of(Test range) {
    int64_t greatest = (int64_t)(ir_unsigned(range.type, -1) >> 1);
    Interval interval = {ir_wrap(range.type, range.low),
                         ir_wrap(range.type, range.low + range.span)};
    return range.is_empty || interval.low > interval.high ? (Interval){-greatest - 1, greatest}
                                                          : interval;
}

// What a test of two values says about one of them.
static Interval interval_beside(Simplifier *simplifier, const Test *known, Value value) {
    Value other = known->left == value ? known->right : known->left;
    Interval all = interval_of((Test){.type = known->type, .is_empty = true});
    Interval bound = interval_of(natural_range(simplifier, other));
    Test less = test_of_comparison(simplifier->function, IF_LESS, value, other);
    Test greater = test_of_comparison(simplifier->function, IF_GREATER, value, other);
    Verdict is_less = follows_from(known, &less), is_greater = follows_from(known, &greater);
    if (is_greater == NEVER)
        all.high = bound.high - (is_less == ALWAYS && bound.high > all.low);
    if (is_less == NEVER)
        all.low = bound.low + (is_greater == ALWAYS && bound.low < INT64_MAX);
    return all;
}

Interval known_interval(Simplifier *simplifier, Value value) {
    Interval interval = interval_of(natural_range(simplifier, value));
    uint32_t fact = latest_fact(simplifier, value, simplifier->builder.block);
    for (int i = 0; fact && i < MOST_FACTS_TRIED; i++, fact = simplifier->facts[fact].earlier) {
        const Test *known = &simplifier->facts[fact].test;
        Interval more =
            known->right ? interval_beside(simplifier, known, value) : interval_of(*known);
        interval = (Interval){MAX(interval.low, more.low), MIN(interval.high, more.high)};
    }
    return interval;
}
