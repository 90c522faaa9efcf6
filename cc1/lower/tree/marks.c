// People compare their coverage with what gcc gives, so the lines that count and the branches that
// are listed follow gcc's at -O0. There a line counts if an operator on it does some work, except
// that the last step towards a value belongs to whatever uses the value. In
//
//     total =          1
//         a * b        2
//         + c;         3
//
// the product counts for line 2, and the sum with the assignment for line 1. Line 3 has no count.
#include "cc1/ir/report.h"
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

// An argument's last step belongs to the call. That must be known beforehand if it is itself a call
// or a choice, which hands its place on in the same way.
void mark_argument_of(Lowering *lower, const Expr *argument, Location call) {
    lower->state.argument = argument->is_implicit ? without_idle_conversions(argument) : argument;
    lower->state.argument_location = call;
}

Location marked_location(const Lowering *lower, const Expr *expr) {
    if (expr == lower->state.argument)
        return lower->state.argument_location;
    if (expr->kind != EXPR_CONDITIONAL)
        return expr->kind == EXPR_CALL ? expr->range.start : expr->location;
    Location colon = expr->then->range.end, last = expr->otherwise->range.start;
    return colon < last ? origin_find_byte(ir_origins, colon, last, ':') : expr->location;
}

// Only an address that is reached through a pointer takes any work.
void mark_address(Lowering *lower, const Expr *address) {
    const Expr *object = address->operand;
    while (object->kind == EXPR_MEMBER)
        object = object->operand;
    if (object->kind == EXPR_DEREFERENCE)
        add_mark(lower, MARK_LINE, address->location);
}

// The call itself sets a variable that could be in a register.
bool is_call_into(const Expr *value, const Symbol *variable) {
    return without_idle_conversions(value)->kind == EXPR_CALL && variable->kind == SYMBOL_LOCAL &&
           !variable->is_address_taken;
}

// In gcc the jump is on the loop's line only if the body has variables of its own, or is empty.
void mark_endless_loop(Lowering *lower, const Stmt *loop) {
    const Stmt *body = loop->loop->body;
    bool has_line =
        body->kind == STMT_BLOCK ? body->scope || !body->first : body->kind == STMT_EMPTY;
    add_mark(lower, MARK_LINE, has_line && loop->kind != STMT_DO ? loop->location : 0);
}

// ---- Choices, as gcc rewrites them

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

static bool is_number(const Expr *expr, uint64_t number) {
    return expr->kind == EXPR_INTEGER && expr->value.low == number;
}

static bool is_negation_of(const Expr *negation, const Expr *value) {
    return negation->kind == EXPR_NEGATE && are_alike(negation->operand, value, 0);
}

// The larger or smaller of two integers, an absolute value, or a truth value.
bool is_choice_without_branch(const Expr *conditional) {
    const Expr *test = conditional->condition, *a = conditional->then, *b = conditional->otherwise;
    if (!is_integer(conditional->type) || expr_kind_is(test->kind, SHORT_CIRCUITS))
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
