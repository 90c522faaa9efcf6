#include "cc1/sema/warnings/forms.h"

#include "cc1/sema/builtins/builtin.h"

// Each comparison has a number of steps to spend, and what is too large counts as different.
enum { MOST_COMPARED = 256 };

static bool match(const Expr *a, const Expr *b, int *steps);

static bool match_calls(const Expr *a, const Expr *b, int *steps) {
    if (a->builtin != b->builtin || a->argument_count != b->argument_count)
        return false;
    for (uint32_t i = 0; i < a->argument_count; i++)
        if (!match(a->arguments[i], b->arguments[i], steps))
            return false;
    return match(a->callee, b->callee, steps);
}

static bool match(const Expr *a, const Expr *b, int *steps) {
    if (!a || !b)
        return a == b;
    if (a->kind != b->kind || --*steps < 0)
        return false;
    if (a->kind == EXPR_STRING)
        return text_equal((Text){a->string->bytes, a->string->size},
                          (Text){b->string->bytes, b->string->size});
    if (!unqualified_types_are_compatible(a->type, b->type))
        return false;
    if (expr_kind_is(a->kind, HAS_OPERAND))
        return a->member == b->member && match(a->operand, b->operand, steps);
    if (expr_kind_is(a->kind, HAS_LEFT_AND_RIGHT))
        return a->operation == b->operation && a->is_postfix == b->is_postfix &&
               match(a->right, b->right, steps) && match(a->left, b->left, steps);
    switch (a->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOATING: return wide_of(a->value) == wide_of(b->value);
    case EXPR_SYMBOL: return a->symbol == b->symbol;
    case EXPR_CALL:
    case EXPR_BUILTIN: return match_calls(a, b, steps);
    case EXPR_CONDITIONAL:
        return match(a->condition, b->condition, steps) && match(a->then, b->then, steps) &&
               match(a->otherwise, b->otherwise, steps);
    default: return false;
    }
}

bool are_alike(const Expr *a, const Expr *b) {
    return match(a, b, &(int){MOST_COMPARED});
}

static const Stmt *without_braces(const Stmt *stmt) {
    while (stmt && stmt->kind == STMT_BLOCK && stmt->first && !stmt->first->next)
        stmt = stmt->first;
    return stmt;
}

static bool match_statements(const Stmt *a, const Stmt *b, int *steps) {
    a = without_braces(a);
    b = without_braces(b);
    if (!a || !b)
        return a == b;
    if (a->kind != b->kind || --*steps < 0)
        return false;
    switch (a->kind) {
    case STMT_EXPRESSION:
    case STMT_RETURN: return match(a->value, b->value, steps);
    case STMT_GOTO:
    case STMT_BREAK:
    case STMT_CONTINUE: return a->label == b->label;
    case STMT_IF:
        return match(a->condition, b->condition, steps) &&
               match_statements(a->then, b->then, steps) &&
               match_statements(a->otherwise, b->otherwise, steps);
    case STMT_BLOCK:
        if (!a->first)
            return false;
        for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
            if (!match_statements(a, b, steps))
                return false;
        return a == b;
    default: return false;
    }
}

bool are_alike_statements(const Stmt *a, const Stmt *b) {
    return match_statements(a, b, &(int){MOST_COMPARED});
}

ExprKind mirrored(ExprKind comparison) {
    switch (comparison) {
    case EXPR_LESS: return EXPR_GREATER;
    case EXPR_GREATER: return EXPR_LESS;
    case EXPR_LESS_EQUAL: return EXPR_GREATER_EQUAL;
    case EXPR_GREATER_EQUAL: return EXPR_LESS_EQUAL;
    default: return comparison;
    }
}

bool is_truth_value(const Expr *expr) {
    expr = as_written(expr);
    return expr->type->kind == TYPE_BOOL || expr->kind == EXPR_NOT ||
           (expr_kind_is(expr->kind, COMPARES | SHORT_CIRCUITS) && !is_vector(expr->type));
}

const Type *enum_of(const Expr *expr) {
    if (expr->kind == EXPR_INTEGER && expr->origin == OF_ENUMERATOR)
        return expr->origin_type;
    return is_enum(expr->type) ? expr->type : NULL;
}

const Expr *enclosing_object(const Expr *lvalue) {
    if (lvalue->kind == EXPR_MEMBER)
        return lvalue->operand;
    bool is_subscript = lvalue->kind == EXPR_DEREFERENCE && lvalue->operand->kind == EXPR_ADD &&
                        lvalue->operand->location == lvalue->location;
    const Expr *base = is_subscript ? as_written(lvalue->operand->left) : NULL;
    return base && is_array(base->type) ? base : NULL;
}

bool is_literal(const Expr *expr) {
    return is_number(expr) && !expr->is_folded && !expr->origin;
}

bool is_character_literal(const Expr *expr) {
    return is_literal(expr) && preprocessed_text().bytes[expr->location] == '\'';
}

bool is_in_expansion(Location location) {
    return macro_expansion_at(location) != 0;
}

static bool has_macro_within(const Expr *expr, unsigned depth) {
    if (depth == DEEPEST_INSPECTION || is_in_expansion(expr->location) ||
        is_in_expansion(expr->range.end - 1))
        return true;
    if (expr_kind_is(expr->kind, HAS_OPERAND))
        return has_macro_within(expr->operand, depth + 1);
    return expr_kind_is(expr->kind, HAS_LEFT_AND_RIGHT) &&
           (has_macro_within(expr->left, depth + 1) || has_macro_within(expr->right, depth + 1));
}

bool involves_macro(const Expr *expr) {
    return has_macro_within(expr, 0);
}

const char *library_name(const Symbol *function) {
    if (!function || !function->is_in_system_header)
        return "";
    const char *name = prefixed_library_name(function);
    return name ? name : name_text(function->name);
}
