// Conditions: whether what is known decides one, and what each of its two paths learns from it.
#include "cc1/sema/trace/trace.h"

#include "cc1/sema/constants/constant.h"

static ExprKind negated(ExprKind comparison) {
    switch (comparison) {
    case EXPR_LESS: return EXPR_GREATER_EQUAL;
    case EXPR_GREATER: return EXPR_LESS_EQUAL;
    case EXPR_LESS_EQUAL: return EXPR_GREATER;
    case EXPR_GREATER_EQUAL: return EXPR_LESS;
    case EXPR_EQUAL: return EXPR_NOT_EQUAL;
    default: return EXPR_EQUAL;
    }
}

// The operand under any conversions that cannot change its value.
const Expr *without_widening(const Expr *expr) {
    for (; expr->kind == EXPR_CONVERT; expr = expr->operand) {
        const Type *from = expr->operand->type, *to = expr->type;
        bool widens =
            is_integer(from) && is_integer(to) &&
            (from->is_unsigned == to->is_unsigned ? from->width <= to->width
                                                  : from->is_unsigned && from->width < to->width);
        if (!widens && !(is_pointer(from) && is_pointer(to)))
            break;
    }
    return expr;
}

// The lvalue that holds the expression's value once it has been evaluated, if there is one.
static const Expr *holder_of(const Expr *expr) {
    expr = without_widening(expr);
    return expr->kind == EXPR_ASSIGN || (expr->kind == EXPR_MODIFY && !expr->is_postfix)
               ? expr->left
               : expr;
}

static Value *narrowed(const Expr *expr, int64_t low, int64_t high) {
    Variable *variable = variable_of(holder_of(expr));
    const Value *old = variable ? *value_of(variable) : NULL;
    if (!old || old->kind != VALUE_NUMBER || MAX(low, old->low) > MIN(high, old->high) ||
        low == INT64_MAX)
        return NULL;
    Value *value = copy_value(old);
    value->low = MAX(low, old->low);
    value->high = MIN(high, old->high);
    *value_of(variable) = value;
    return value;
}

// One side of a comparison.
typedef struct Side {
    const Expr *expr; // NULL for the zero that a plain condition is compared with
    const Value *value;
} Side;

static bool may_hold_of_numbers(ExprKind kind, const Value *a, const Value *b) {
    switch (kind) {
    case EXPR_LESS: return a->low < b->high || b->high == INT64_MAX;
    case EXPR_LESS_EQUAL: return a->low <= b->high;
    case EXPR_EQUAL:
        return a->low <= b->high && b->low <= a->high && !(a->is_not_zero && !b->low && !b->high);
    case EXPR_NOT_EQUAL: return !is_exact(a) || !is_exact(b) || a->low != b->low;
    default: return may_hold_of_numbers(mirrored(kind), b, a);
    }
}

static bool may_hold(ExprKind kind, const Value *a, const Value *b) {
    if (!a || !b)
        return true;
    if (a->kind == VALUE_NUMBER || (object_of(a) && object_of(a) == object_of(b)))
        return may_hold_of_numbers(
            kind,
            &(Value){.low = a->low, .high = a->high, .is_not_zero = a->is_not_zero && !a->object},
            b);
    if (kind == EXPR_EQUAL)
        return !(a->is_null && b->is_not_zero) && !(b->is_null && a->is_not_zero);
    return kind != EXPR_NOT_EQUAL || !a->is_null || !b->is_null;
}

static void learn_of_number(ExprKind kind, const Expr *expr, const Value *own, const Value *other) {
    int64_t low = INT64_MIN, high = INT64_MAX;
    if (kind == EXPR_LESS || kind == EXPR_LESS_EQUAL || kind == EXPR_EQUAL)
        high = add_saturating(other->high, -(kind == EXPR_LESS));
    if (kind == EXPR_GREATER || kind == EXPR_GREATER_EQUAL || kind == EXPR_EQUAL)
        low = add_saturating(other->low, kind == EXPR_GREATER);
    bool excludes_one = kind == EXPR_NOT_EQUAL && is_exact(other);
    if (excludes_one && own && own->low == other->low)
        low = add_saturating(own->low, 1);
    if (excludes_one && own && own->high == other->low)
        high = add_saturating(own->high, -1);
    bool excludes_zero = excludes_one && !other->low;
    if (own && low <= own->low && high >= own->high && !excludes_zero)
        return;
    Value *value = narrowed(expr, low, high);
    if (value && excludes_zero)
        value->is_not_zero = true;
}

// realloc frees the old block only if it gives a new one.
static void settle_reallocation(const Object *block, bool has_failed) {
    for (uint32_t i = trace.now.fact_count; i-- > 0;) {
        Fact fact = *trace.now.facts[i];
        if (fact.kind != FACT_RELEASED || !fact.value || fact.value->object != block)
            continue;
        remove_fact(i);
        fact.since = 0;
        if (!has_failed)
            add_fact(fact);
    }
}

static void learn_of_pointer(Side side, bool is_null, const Expr *test) {
    const Expr *holder = holder_of(side.expr);
    if (is_null && holder == trace.latest_load && trace.latest_address) {
        Value *null = new_pointer(NULL);
        null->is_null = true;
        null->origin = test;
        if (!side.value)
            remember(trace.latest_address, holder, null);
    }
    if (!object_of(side.value) || side.value->low || side.value->high)
        return;
    if (side.value->object->kind == OBJECT_ALLOCATED)
        settle_reallocation(side.value->object, is_null);
    Variable *variable = variable_of(holder);
    if (!variable)
        return;
    Value *value = copy_value(side.value);
    value->is_null = is_null;
    value->is_not_zero = !is_null;
    value->null_since = 0;
    value->origin = test;
    *value_of(variable) = value;
}

static void learn(ExprKind kind, Side own, Side other, const Expr *test) {
    if (!own.expr || !other.value || own.expr->kind == EXPR_INTEGER ||
        (other.expr && other.expr->has_effects))
        return;
    if (other.value->is_null && (kind == EXPR_EQUAL || kind == EXPR_NOT_EQUAL))
        learn_of_pointer(own, kind == EXPR_EQUAL, test);
    else if (other.value->kind == VALUE_NUMBER)
        learn_of_number(kind, own.expr, own.value, other.value);
    if (own.expr == trace.setjmp_call && is_exact(other.value))
        trace.now.is_after_longjmp = kind == (other.value->low ? EXPR_EQUAL : EXPR_NOT_EQUAL);
}

static void take_path(ExprKind kind, Side left, Side right, const Expr *test) {
    trace.now.doubt = ++trace.clock;
    trace.now.test = test;
    learn(kind, left, right, test);
    learn(mirrored(kind), right, left, test);
}

static void split_comparison(ExprKind kind, Side left, Side right, const Expr *test,
                             State *otherwise) {
    if (!trace.now.is_reachable || !may_hold(negated(kind), left.value, right.value))
        return;
    copy_state(otherwise, &trace.now);
    if (!may_hold(kind, left.value, right.value)) {
        trace.now.is_reachable = false;
        return;
    }
    State before;
    copy_state(&before, &trace.now);
    take_path(negated(kind), left, right, test);
    copy_state(otherwise, &trace.now);
    copy_state(&trace.now, &before);
    take_path(kind, left, right, test);
}

static void split_leaf(const Expr *condition, bool truth, State *otherwise) {
    static const Value zero = {.kind = VALUE_NUMBER}, null = {VALUE_POINTER, .is_null = true};
    bool compares = expr_kind_is(condition->kind, COMPARES);
    ExprKind kind = compares ? condition->kind : EXPR_NOT_EQUAL;
    Side left = {.expr = compares ? condition->left : condition};
    Side right = {.expr = compares ? condition->right : NULL};
    left.value = evaluate(left.expr);
    right.value = compares ? evaluate(right.expr) : is_pointer(condition->type) ? &null : &zero;
    if (!left.value && !compares && condition->kind == EXPR_SYMBOL) {
        bool is_true;
        if (evaluate_condition(condition, &is_true))
            left.value = is_integer(condition->type) ? new_range(is_true, is_true) : NULL;
    }
    split_comparison(truth ? kind : negated(kind), left, right, condition, otherwise);
}

static void split_logical(const Expr *condition, bool truth, State *otherwise) {
    State other;
    if ((condition->kind == EXPR_LOGICAL_AND) == truth) { // both operands must have that truth
        split(condition->left, truth, otherwise);
        split(condition->right, truth, &other);
        join(otherwise, &other, false);
    } else {
        split(condition->left, !truth, &other);
        split(condition->right, truth, otherwise);
        join(&trace.now, &other, false);
    }
    trace.now.test = otherwise->test = condition;
}

void split(const Expr *condition, bool truth, State *otherwise) {
    memset(otherwise, 0, offsetof(State, facts)); // so it cannot be reached
    if (!trace.now.is_reachable || !go_deeper())
        return;
    condition = without_widening(condition);
    bool compares_with_zero = expr_kind_is(condition->kind, TESTS_EQUALITY) &&
                              condition->right->kind == EXPR_INTEGER &&
                              is_integer(condition->right->type) && !condition->right->value.low &&
                              !condition->right->value.high;
    if (condition->kind == EXPR_NOT) {
        split(condition->operand, !truth, otherwise);
    } else if (compares_with_zero && without_widening(condition->left)->kind == EXPR_BUILTIN) {
        split(condition->left, truth == (condition->kind == EXPR_NOT_EQUAL), otherwise);
    } else if (condition->kind == EXPR_BUILTIN && condition->builtin == BUILTIN_EXPECT) {
        split(condition->arguments[0], truth, otherwise);
    } else if (condition->kind == EXPR_COMMA) {
        if (condition->left->has_effects)
            evaluate(condition->left);
        split(condition->right, truth, otherwise);
    } else if (expr_kind_is(condition->kind, SHORT_CIRCUITS)) {
        split_logical(condition, truth, otherwise);
    } else {
        split_leaf(condition, truth, otherwise);
    }
    trace.depth--;
}
