// Warnings about the branches of if and switch statements, and of the conditional operator.
#include "cc1/sema/warnings/forms.h"
#include "cc1/sema/warnings/warnings.h"

void check_empty_body(const Stmt *body, const char *word) {
    if (body->kind == STMT_EMPTY && !body->is_fall_through &&
        warning_is_enabled(WARNING_EMPTY_BODY) && !has_reported_error_since(body->location))
        warning_at(WARNING_EMPTY_BODY, body->location,
                   "this ';' is the whole body of the '%s'; remove it, or write '{}'", word);
}

// Each condition of a chain of else-ifs is compared with a few before it.
static void check_repeated_conditions(const Stmt *first) {
    enum { REMEMBERED = 32 };
    const Expr *earlier[REMEMBERED];
    size_t count = 0;
    for (const Stmt *stmt = first; stmt && stmt->kind == STMT_IF; stmt = stmt->otherwise) {
        const Expr *condition = stmt->condition;
        if (condition->has_effects)
            count = 0;
        if (condition->has_effects || is_number(condition))
            continue;
        for (size_t i = 0; i < MIN(count, REMEMBERED); i++) {
            if (!are_alike(earlier[i], condition))
                continue;
            if (warning_in(WARNING_DUPLICATED_COND, condition->range,
                           "this condition has already been tested, so its branch never runs"))
                note_in(earlier[i]->range, "it was tested here");
            break;
        }
        earlier[count++ % REMEMBERED] = condition;
    }
}

static bool has_macro_text(Location from, Location to) {
    return is_in_expansion(from) ||
           (from < to && memmem(preprocessed_text().bytes + from, to - from, "/*", 2));
}

// Looks through loops, but not through braces. A `for` has a block around it that is not written.
static bool ends_with_else(const Stmt *stmt) {
    for (;;) {
        if (stmt->kind == STMT_WHILE || stmt->kind == STMT_FOR) {
            stmt = stmt->loop->body;
        } else if (stmt->kind == STMT_BLOCK && stmt->first &&
                   preprocessed_text().bytes[stmt->location] == 'f') {
            for (stmt = stmt->first; stmt->next;)
                stmt = stmt->next;
        } else {
            return stmt->kind == STMT_IF && stmt->otherwise;
        }
    }
}

void check_if_chain(const Stmt *first, const Stmt *last, Location end) {
    if (!last->otherwise) {
        check_empty_body(last->then, "if");
        if (warning_is_enabled(WARNING_DANGLING_ELSE) && ends_with_else(last->then))
            warning_at(WARNING_DANGLING_ELSE, last->location,
                       "suggest braces, as the 'else' belongs to the inner 'if'");
    } else {
        check_empty_body(last->otherwise, "else");
        if (warning_is_enabled(WARNING_DUPLICATED_BRANCHES) &&
            are_alike_statements(last->then, last->otherwise) &&
            !has_macro_text(last->then->location, end))
            warning_at(WARNING_DUPLICATED_BRANCHES, last->location,
                       "both branches of this 'if' are the same");
    }
    if (first != last && warning_is_enabled(WARNING_DUPLICATED_COND))
        check_repeated_conditions(first);
}

void check_arms(const Expr *then, const Expr *otherwise, const Type *type, Location location) {
    if (warning_is_enabled(WARNING_DUPLICATED_BRANCHES) && are_alike(then, otherwise) &&
        !has_macro_text(location, otherwise->range.end))
        warning_at(WARNING_DUPLICATED_BRANCHES, location, "both arms of this '?:' are the same");
    if (!is_real(type))
        return;
    if (is_integer(type))
        check_chosen_signs(then, otherwise, type);
    check_operand_conversion(then, type);
    check_operand_conversion(otherwise, type);
}

// As the declaration of an array of variable length does.
static bool sets_hidden_variable(const Expr *expr) {
    expr = expr->kind == EXPR_COMMA ? expr->right : expr;
    return expr->kind == EXPR_ASSIGN && expr->left->kind == EXPR_SYMBOL &&
           !expr->left->symbol->name;
}

void check_switch_start(const Stmt *body) {
    const Stmt *stmt = body->kind == STMT_BLOCK ? body->first : NULL;
    while (stmt && stmt->kind == STMT_DECLARATION && !stmt->initializer)
        stmt = stmt->next;
    bool does_work = stmt && (stmt->kind == STMT_DECLARATION
                                  ? is_scalar(stmt->variable->type)
                                  : stmt->kind == STMT_EXPRESSION && stmt->value->has_effects &&
                                        !sets_hidden_variable(stmt->value));
    if (does_work)
        warning_at(WARNING_SWITCH_UNREACHABLE, stmt->location,
                   "this comes before the first case, so it never runs");
}
