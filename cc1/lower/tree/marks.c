// People compare their coverage with what gcc gives, so the lines that count and the branches that
// are listed follow gcc's at -O0. There a line counts if an operator on it does some work, except
// that the last step towards a value belongs to whatever uses the value. In
//
//     total =          1
//         a * b        2
//         + c;         3
//
// the product counts for line 2, and the sum with the assignment for line 1. Line 3 has no count.
#include "cc1/lower/tree/profile.h"
#include "cc1/sema/expressions/kinds.h"

void add_mark(Lowering *lower, MarkKind kind, Location location) {
    Value mark = build_operation(&lower->ir, IR_MARK, IR_VOID, NULL, 0);
    ir_at(&lower->function, mark)->variant = kind;
    ir_at(&lower->function, mark)->index = location;
}

// Whether the conversion changes only the type's name.
static bool is_idle_conversion(const Expr *expr) {
    if (expr->kind != EXPR_CONVERT)
        return false;
    const Type *from = expr->operand->type, *to = expr->type;
    return is_void(to) || (is_pointer(from) && is_pointer(to)) || from->kind == to->kind;
}

static const Expr *without_idle_conversions(const Expr *expr) {
    while (is_idle_conversion(expr))
        expr = expr->operand;
    return expr;
}

static const Expr *without_conversions(const Expr *expr) {
    while (expr->kind == EXPR_CONVERT)
        expr = expr->operand;
    return expr;
}

void mark_operation(Lowering *lower, const Expr *expr) {
    bool is_implicit = expr->kind == EXPR_CONVERT && expr->is_implicit;
    if (expr->kind == EXPR_SYMBOL || expr->kind == EXPR_STRING || is_idle_conversion(expr) ||
        is_implicit)
        return;
    add_mark(lower, MARK_LINE, expr->location);
    lower->state.last_marked = expr;
    lower->state.last_mark = lower->function.instructions.count - 1;
}

void mark_use_of(Lowering *lower, const Expr *operand, Location location) {
    if (lower->state.last_marked == without_idle_conversions(operand))
        ir_at(&lower->function, lower->state.last_mark)->index = location;
}

// ---- Conditions that gcc does not branch on

enum { DEEPEST_COMPARISON = 8 };

static bool are_alike(const Expr *a, const Expr *b, int depth) {
    a = without_conversions(a);
    b = without_conversions(b);
    if (a->kind != b->kind || a->has_effects || depth > DEEPEST_COMPARISON)
        return false;
    if (a->kind == EXPR_SYMBOL)
        return a->symbol == b->symbol;
    if (a->kind == EXPR_INTEGER)
        return a->value.low == b->value.low;
    if (a->kind == EXPR_MEMBER && a->member != b->member)
        return false;
    if (expr_kind_is(a->kind, CALCULATES))
        return are_alike(a->left, b->left, depth + 1) && are_alike(a->right, b->right, depth + 1);
    return expr_kind_is(a->kind, HAS_OPERAND) && are_alike(a->operand, b->operand, depth + 1);
}

// A test of whether `subject` is from `low` to `high`, or is not.
typedef struct RangeTest {
    const Expr *subject; // NULL if the condition is no such test
    int64_t low, high;
    bool is_inside;
} RangeTest;

static RangeTest range_of_comparison(const Expr *test) {
    if (!expr_kind_is(test->kind, COMPARES))
        return is_integer(test->type) ? (RangeTest){test, 0, 0, false} : (RangeTest){0};
    if (test->right->kind != EXPR_INTEGER || !is_integer(test->left->type))
        return (RangeTest){0};
    int64_t bound = (int64_t)test->right->value.low;
    int64_t least = without_conversions(test->left)->type->is_unsigned ? 0 : INT64_MIN;
    switch (test->kind) {
    case EXPR_EQUAL: return (RangeTest){test->left, bound, bound, true};
    case EXPR_NOT_EQUAL: return (RangeTest){test->left, bound, bound, false};
    case EXPR_LESS: return (RangeTest){test->left, bound, INT64_MAX, false};
    case EXPR_GREATER_EQUAL: return (RangeTest){test->left, bound, INT64_MAX, true};
    default: return (RangeTest){test->left, least, bound, test->kind == EXPR_LESS_EQUAL};
    }
}

// A range that is open at one end can be put either way round.
static RangeTest as_inside_if_open(RangeTest test) {
    if (!test.is_inside && test.high == INT64_MAX && test.low != INT64_MIN)
        return (RangeTest){test.subject, INT64_MIN, test.low - 1, true};
    if (!test.is_inside && test.low == INT64_MIN && test.high != INT64_MAX)
        return (RangeTest){test.subject, test.high + 1, INT64_MAX, true};
    return test;
}

// Both at once, if that is one range too.
static RangeTest intersection(RangeTest a, RangeTest b) {
    a = as_inside_if_open(a);
    b = as_inside_if_open(b);
    if (a.is_inside && b.is_inside)
        return (RangeTest){a.subject, MAX(a.low, b.low), MIN(a.high, b.high), true};
    if (!a.is_inside && !b.is_inside) {
        int64_t later_start = MAX(a.low, b.low), earlier_end = MIN(a.high, b.high);
        if (later_start > earlier_end && later_start - 1 > earlier_end)
            return (RangeTest){0};
        return (RangeTest){a.subject, MIN(a.low, b.low), MAX(a.high, b.high), false};
    }
    RangeTest in = a.is_inside ? a : b, out = a.is_inside ? b : a;
    if (out.low > in.low && out.high < in.high)
        return (RangeTest){0};
    if (out.low <= in.low && out.high >= in.low && out.high < INT64_MAX)
        in.low = out.high + 1;
    else if (out.low > in.low && out.low <= in.high)
        in.high = out.low - 1;
    return in;
}

static RangeTest range_of(const Expr *test, int depth) {
    if (test->has_effects || depth > DEEPEST_COMPARISON)
        return (RangeTest){0};
    if (test->kind == EXPR_NOT) {
        RangeTest range = range_of(test->operand, depth + 1);
        range.is_inside = !range.is_inside;
        return range;
    }
    if (!expr_kind_is(test->kind, SHORT_CIRCUITS))
        return range_of_comparison(test);
    RangeTest left = range_of(test->left, depth + 1), right = range_of(test->right, depth + 1);
    if (!left.subject || !right.subject || !are_alike(left.subject, right.subject, 0))
        return (RangeTest){0};
    bool is_or = test->kind == EXPR_LOGICAL_OR; // a || b is !(!a && !b)
    left.is_inside ^= is_or;
    right.is_inside ^= is_or;
    RangeTest both = intersection(left, right);
    both.is_inside ^= is_or;
    return both;
}

// c >= 'a' && c <= 'z' is one test, and so is n == 1 || n == 2.
bool is_one_range_test(const Expr *logical) {
    return range_of(logical, 0).subject;
}

static bool is_number(const Expr *expr, uint64_t number) {
    return expr->kind == EXPR_INTEGER && expr->value.low == number;
}

static bool is_negation_of(const Expr *negation, const Expr *value) {
    return negation->kind == EXPR_NEGATE && are_alike(negation->operand, value, 0);
}

// The larger or smaller of two integers, an absolute value, or a truth value.
bool is_choice_without_branch(const Expr *conditional) {
    const Expr *test = conditional->condition, *a = conditional->then, *b = conditional->otherwise;
    if (!is_integer(conditional->type) ||
        (expr_kind_is(test->kind, SHORT_CIRCUITS) && !is_one_range_test(test)))
        return false;
    if ((is_number(a, 1) && is_number(b, 0)) || (is_number(a, 0) && is_number(b, 1)))
        return conditional->type->kind == TYPE_INT && !test->has_effects;
    if (!expr_kind_is(test->kind, TESTS_ORDER))
        return false;
    if (is_number(test->right, 0) && ((are_alike(a, test->left, 0) && is_negation_of(b, a)) ||
                                      (are_alike(b, test->left, 0) && is_negation_of(a, b))))
        return true;
    return (are_alike(a, test->left, 0) && are_alike(b, test->right, 0)) ||
           (are_alike(a, test->right, 0) && are_alike(b, test->left, 0));
}

static int simplicity_of(const Expr *arm) {
    if (arm->kind == EXPR_INTEGER || arm->kind == EXPR_FLOATING)
        return 3;
    arm = without_idle_conversions(arm);
    if (arm->kind == EXPR_ADDRESS && arm->operand->kind == EXPR_STRING)
        return 2;
    return arm->kind == EXPR_SYMBOL;
}

// gcc puts the simpler arm second, and lists the two branches in that order.
bool has_arms_exchanged(const Expr *conditional) {
    const Expr *test = conditional->condition;
    if (expr_kind_is(test->kind, TESTS_ORDER) && is_floating(test->left->type))
        return false; // such a test has no opposite
    return simplicity_of(conditional->then) > simplicity_of(conditional->otherwise);
}
