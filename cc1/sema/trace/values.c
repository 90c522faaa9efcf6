// Arithmetic on what is known of values. A result's range covers all that it can be. Its term and
// its sweep assume that nothing wraps around, so they never decide a condition.
#include "cc1/sema/trace/trace.h"

Value *copy_value(const Value *value) {
    Value *copy = ARENA_NEW(&trace.arena, Value);
    *copy = *value;
    return copy;
}

Value *new_range(int64_t low, int64_t high) {
    Value *value = ARENA_NEW(&trace.arena, Value);
    value->low = low;
    value->high = high;
    return value;
}

Object *new_object(ObjectKind kind) {
    Object *object = ARENA_NEW(&trace.arena, Object);
    object->kind = kind;
    object->is_exposed = kind == OBJECT_UNKNOWN || kind == OBJECT_STATIC;
    return object;
}

Value *new_pointer(Object *object) {
    Value *value = new_range(0, 0);
    value->kind = VALUE_POINTER;
    value->object = object;
    return value;
}

static int64_t highest(const Type *type) {
    unsigned bits = type->width - !type->is_unsigned;
    return bits >= 63 ? INT64_MAX : ((int64_t)1 << bits) - 1;
}

static int64_t lowest(const Type *type) {
    return type->is_unsigned ? 0 : -highest(type) - 1;
}

Value *new_unknown(const Type *type) {
    if (is_pointer(type))
        return new_pointer(new_object(OBJECT_UNKNOWN));
    if (!is_integer(type))
        return NULL;
    Value *value = new_range(lowest(type), highest(type));
    value->exact = (Term){value, 1, 0};
    return value;
}

int64_t add_saturating(int64_t a, int64_t b) {
    int64_t sum;
    if (is_limit(a) || is_limit(b))
        return is_limit(a) ? a : b;
    return !__builtin_add_overflow(a, b, &sum) ? sum : a < 0 ? INT64_MIN : INT64_MAX;
}

static int64_t multiply_saturating(int64_t a, int64_t b) {
    int64_t product;
    if (!a || !b)
        return 0;
    if (is_limit(a) || is_limit(b) || __builtin_mul_overflow(a, b, &product))
        return (a < 0) != (b < 0) ? INT64_MIN : INT64_MAX;
    return product;
}

bool find_term(const Value *value, Term *term) {
    if (!value)
        return false;
    *term = is_exact(value) ? (Term){.constant = value->low} : value->exact;
    return (is_exact(value) || term->symbol) && !is_limit(term->constant) && !is_limit(term->scale);
}

static Term scaled_term(Term term, int64_t factor, int64_t addend) {
    return (Term){term.symbol, multiply_saturating(term.scale, factor),
                  add_saturating(multiply_saturating(term.constant, factor), addend)};
}

// `value` * `factor` + `addend`.
static Value *scaled(const Value *value, int64_t factor, int64_t addend) {
    int64_t a = add_saturating(multiply_saturating(value->low, factor), addend);
    int64_t b = add_saturating(multiply_saturating(value->high, factor), addend);
    Value *result = new_range(MIN(a, b), MAX(a, b));
    if (value->exact.symbol)
        result->exact = scaled_term(value->exact, factor, addend);
    if (value->sweep) {
        Sweep *sweep = arena_copy(&trace.arena, value->sweep, sizeof *sweep);
        sweep->first = scaled_term(sweep->first, factor, addend);
        sweep->last = scaled_term(sweep->last, factor, addend);
        result->sweep = sweep;
    }
    return result;
}

static bool add_term(Term *term, Term addend) {
    if (term->symbol && term->symbol != addend.symbol)
        return false;
    int64_t scale = add_saturating(term->scale, addend.scale);
    *term = (Term){scale ? addend.symbol : NULL, scale,
                   add_saturating(term->constant, addend.constant)};
    return true;
}

// As in a[n - i]. NULL if it cannot be told.
static const Sweep *shifted_sweep(const Sweep *sweep, Term addend) {
    Sweep result = *sweep;
    if (!addend.symbol || !add_term(&result.first, addend) || !add_term(&result.last, addend))
        return NULL;
    return arena_copy(&trace.arena, &result, sizeof result);
}

static Value *sum(const Value *a, const Value *b) {
    if (is_exact(a) || is_exact(b))
        return is_exact(b) ? scaled(a, 1, b->low) : scaled(b, 1, a->low);
    Value *result = new_range(add_saturating(a->low, b->low), add_saturating(a->high, b->high));
    // The counters of two loops, as in cells[row * WIDTH + column].
    if (is_constant_sweep(a->sweep) && is_constant_sweep(b->sweep) &&
        a->sweep->condition != b->sweep->condition && !a->sweep->is_dependent &&
        !b->sweep->is_dependent) {
        Sweep *sweep = arena_copy(&trace.arena, b->sweep, sizeof *sweep);
        sweep->first = scaled_term(sweep->first, 1, a->sweep->first.constant);
        sweep->last = scaled_term(sweep->last, 1, a->sweep->last.constant);
        sweep->since = MIN(sweep->since, a->sweep->since);
        result->sweep = sweep;
    } else if (!a->sweep != !b->sweep) {
        result->sweep =
            a->sweep ? shifted_sweep(a->sweep, b->exact) : shifted_sweep(b->sweep, a->exact);
    }
    return result;
}

// What does not fit its type may wrap around to anything.
static const Value *fitted(Value *value, const Type *type) {
    if (value->low >= lowest(type) && value->high <= highest(type) && value->low != INT64_MAX &&
        value->high != INT64_MIN && (value->high != INT64_MAX || !value->low))
        return value;
    if (is_exact(value) || type->width < INT_TYPE->width)
        return NULL;
    value->low = lowest(type);
    value->high = highest(type);
    value->is_not_zero = false;
    return value;
}

const Value *converted(const Value *value, const Type *from, const Type *to) {
    if (is_pointer(from) && is_pointer(to))
        return value;
    expose(value);
    if (!is_integer(from) || !is_integer(to))
        return NULL;
    if (!value)
        return NULL;
    bool may_be_huge = value->high == INT64_MAX && (from->is_unsigned != to->is_unsigned);
    if (value->low >= lowest(to) && value->high <= highest(to) && !may_be_huge)
        return value;
    if (to->kind == TYPE_BOOL)
        return new_range(value->low > 0 || value->is_not_zero, 1);
    Value *result = copy_value(value);
    if (may_be_huge)
        result->low = INT64_MIN;
    return fitted(result, to);
}

static Value *divided(ExprKind kind, const Value *left, int64_t divisor, const Type *type) {
    bool is_natural = left ? left->low >= 0 : type->is_unsigned;
    if (kind == EXPR_REMAINDER && is_exact(left))
        return new_range(left->low % divisor, left->low % divisor);
    if (kind == EXPR_REMAINDER)
        return new_range(is_natural ? 0 : 1 - divisor, divisor - 1);
    if (!left || is_limit(left->low) || is_limit(left->high))
        return NULL;
    return new_range(left->low / divisor, left->high / divisor);
}

static Value *unfitted(ExprKind kind, const Value *left, const Value *right, const Type *type) {
    bool is_by_positive = is_exact(right) && right->low > 0;
    if (is_by_positive && (kind == EXPR_DIVIDE || kind == EXPR_REMAINDER))
        return divided(kind, left, right->low, type);
    if (kind == EXPR_AND && is_exact(left) && is_exact(right))
        return new_range(left->low & right->low, left->low & right->low);
    if (kind == EXPR_AND && is_by_positive)
        return new_range(0, right->low);
    if (!left || !right)
        return NULL;
    switch (kind) {
    case EXPR_ADD: return sum(left, right);
    case EXPR_SUBTRACT:
        return is_exact(right) ? scaled(left, 1, multiply_saturating(right->low, -1))
                               : sum(left, scaled(right, -1, 0));
    case EXPR_MULTIPLY:
        return is_exact(right)  ? scaled(left, right->low, 0)
               : is_exact(left) ? scaled(right, left->low, 0)
                                : NULL;
    case EXPR_OR:
        return is_exact(left) && is_exact(right)
                   ? new_range(left->low | right->low, left->low | right->low)
                   : NULL;
    case EXPR_SHIFT_LEFT:
        return is_by_positive && right->low < 62 ? scaled(left, (int64_t)1 << right->low, 0) : NULL;
    default: return NULL;
    }
}

const Value *moved(const Value *pointer, const Value *bytes) {
    if (!object_of(pointer))
        return NULL;
    Value *result = bytes ? sum(pointer, bytes) : new_range(INT64_MIN, INT64_MAX);
    result->kind = VALUE_POINTER;
    result->object = pointer->object;
    result->is_not_zero = pointer->is_not_zero;
    return result;
}

const Value *calculated(ExprKind kind, const Value *left, const Value *right, const Type *type) {
    if (is_pointer(type))
        return moved(left, right && kind == EXPR_SUBTRACT ? scaled(right, -1, 0) : right);
    Value *result = is_integer(type) ? unfitted(kind, left, right, type) : NULL;
    return result ? fitted(result, type) : NULL;
}

static bool excludes_zero(const Value *value) {
    return value->is_not_zero || (value->kind == VALUE_NUMBER && value->low > 0);
}

// What is known of a value that is one of two.
const Value *either(const Value *a, const Value *b) {
    if (a == b || (a && b && a->is_null && b->is_null && !a->object && !b->object))
        return a;
    if (!a || !b || a->kind != b->kind || a->object != b->object || a->since || b->since) {
        expose(a);
        expose(b);
        return NULL;
    }
    Value *result = copy_value(a);
    result->low = MIN(a->low, b->low);
    result->high = MAX(a->high, b->high);
    result->is_null = a->is_null && b->is_null;
    result->null_since = 0;
    result->is_not_zero = excludes_zero(a) && excludes_zero(b);
    if (a->exact.symbol != b->exact.symbol || a->exact.scale != b->exact.scale ||
        a->exact.constant != b->exact.constant)
        result->exact = (Term){0};
    if (a->sweep != b->sweep)
        result->sweep = NULL;
    return result;
}
