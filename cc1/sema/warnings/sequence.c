// -Wsequence-point. C does not say which operand of most operators is evaluated first, nor when
// the store of ++ or = happens. So an object that one operand changes must not be used by another.
//
// A walk from the leaves up lists each read and write of an object. The accesses of one operand
// are then a stretch of that list, and two neighbouring stretches are compared where their
// operator leaves the order open. In a[i] = i++ the left side reads i and the right writes it.
//
// && || ?: and the comma finish their left side first, and a call its arguments. That settles the
// writes there, so an assignment further out may write the same object: i = f(i++) is sound.
#include "cc1/sema/warnings/forms.h"
#include "cc1/sema/warnings/warnings.h"

enum { MOST_ACCESSES = 64, DEEPEST_WALK = 32 };

typedef struct Access {
    const Expr *object;
    bool is_write, is_settled;
} Access;

typedef struct Accesses {
    Access items[MOST_ACCESSES];
    unsigned count, depth;
    bool has_reported;
} Accesses;

static void report_conflict(Accesses *list, const Expr *object, bool are_both_writes) {
    const Name *name = object->kind == EXPR_SYMBOL   ? object->symbol->name
                       : object->kind == EXPR_MEMBER ? object->member->name
                                                     : NULL;
    const char *quote = name ? "'" : "";
    if (!list->has_reported &&
        warning_in(WARNING_SEQUENCE_POINT, object->range,
                   "%s%s%s is %s, in an order that C leaves open", quote,
                   name ? name_text(name) : "this object", quote,
                   are_both_writes ? "changed twice" : "both changed and read"))
        note_in(object->range, "make the change in a statement of its own");
    list->has_reported = true;
}

static void add_access(Accesses *list, const Expr *object, bool is_write) {
    bool is_hidden = object->kind == EXPR_SYMBOL && !object->symbol->name;
    if (list->count < MOST_ACCESSES && !object->has_effects && !is_hidden)
        list->items[list->count++] = (Access){object, is_write, false};
}

// Compares the stretch from `first` up to `middle` with the one from there on.
static void compare_stretches(Accesses *list, unsigned first, unsigned middle) {
    for (const Access *b = list->items + middle; b < list->items + list->count; b++)
        for (const Access *a = list->items + first; a < list->items + middle; a++)
            if ((a->is_write || b->is_write) && are_alike(a->object, b->object))
                report_conflict(list, (b->is_write ? b : a)->object, a->is_write && b->is_write);
}

static void settle(Accesses *list, unsigned first) {
    for (unsigned i = first; i < list->count; i++)
        list->items[i].is_settled = true;
}

static void walk_value(Accesses *list, const Expr *expr);

// An operand in no fixed order with those whose accesses start at `first`.
static void walk_unordered(Accesses *list, const Expr *operand, unsigned first) {
    unsigned middle = list->count;
    walk_value(list, operand);
    compare_stretches(list, first, middle);
}

// Finding where an object is does not read it.
static void walk_place(Accesses *list, const Expr *lvalue) {
    lvalue = outermost_object(lvalue);
    if (lvalue->kind == EXPR_DEREFERENCE)
        walk_value(list, lvalue->operand);
    else if (!lvalue->is_lvalue)
        walk_value(list, lvalue);
}

static void walk_assignment(Accesses *list, const Expr *expr) {
    unsigned first = list->count;
    walk_place(list, expr->left);
    walk_unordered(list, expr->right, first);
    for (const Access *a = list->items + first; a < list->items + list->count; a++)
        if (a->is_write && !a->is_settled && are_alike(a->object, expr->left))
            report_conflict(list, expr->left, true);
    add_access(list, expr->left, true);
}

static void walk_operands(Accesses *list, const Expr *expr) {
    unsigned first = list->count;
    if (expr_kind_is(expr->kind, ASSIGNS)) {
        walk_assignment(list, expr);
    } else if (expr->kind == EXPR_ADDRESS) {
        walk_place(list, expr->operand);
    } else if (expr->is_lvalue) {
        walk_place(list, expr);
        add_access(list, expr, false);
    } else if (expr_kind_is(expr->kind, HAS_OPERAND)) {
        walk_value(list, expr->operand);
    } else if (expr_kind_is(expr->kind, SHORT_CIRCUITS) || expr->kind == EXPR_COMMA) {
        walk_value(list, expr->left);
        settle(list, first);
        walk_value(list, expr->right);
    } else if (expr_kind_is(expr->kind, HAS_LEFT_AND_RIGHT)) {
        walk_value(list, expr->left);
        walk_unordered(list, expr->right, first);
    } else if (expr->kind == EXPR_CONDITIONAL) {
        walk_value(list, expr->condition);
        settle(list, first);
        walk_value(list, expr->then);
        walk_value(list, expr->otherwise);
    } else if (expr->kind == EXPR_CALL) {
        walk_value(list, expr->callee);
        for (uint32_t i = 0; i < expr->argument_count; i++)
            walk_unordered(list, expr->arguments[i], first);
        settle(list, first);
    }
}

static void walk_value(Accesses *list, const Expr *expr) {
    if (list->depth++ < DEEPEST_WALK)
        walk_operands(list, expr);
    list->depth--;
}

void check_sequence(const Expr *expr) {
    Accesses list;
    list.count = list.depth = list.has_reported = 0;
    walk_value(&list, expr);
}
