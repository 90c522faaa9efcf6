// One walk over the tree, in the order of the text, which knows whether its place can be reached.
// It builds no graph; where a jump backwards could make it wrong, it says nothing.
#include "cc1/sema/warnings/warnings.h"

#include "cc1/sema/constants/constant.h"
#include "cc1/sema/expressions/expression.h"

enum { EFFECTS_COMPARED = 32 };

typedef struct Effect {
    const Expr *expr; // NULL once it has been reported
    uint64_t argument_byte;
} Effect;

typedef VECTOR(Effect) Effects;

typedef struct Flow {
    bool is_reachable;
    bool switch_is_reachable;
    bool may_fall_through;      // the attribute has been seen since the latest case
    VECTOR(const Expr *) chain; // binary operators whose right operands are still to be walked
    bool tracks_effects;
    Effects effects; // on the path to here
} Flow;

static void walk_expr(Flow *flow, const Expr *expr);
static void walk_stmt(Flow *flow, const Stmt *stmt);

// Macro arguments.

static void note_effect(Flow *flow, const Expr *expr) {
    if (!flow->tracks_effects || !flow->is_reachable)
        return;
    Effect effect = {expr, macro_argument_byte(expr->location)};
    if (!effect.argument_byte)
        return;
    size_t count = flow->effects.count;
    for (size_t i = count > EFFECTS_COMPARED ? count - EFFECTS_COMPARED : 0; i < count; i++) {
        Effect *earlier = &flow->effects.items[i];
        if (earlier->argument_byte != effect.argument_byte ||
            (earlier->expr && earlier->expr->location == expr->location))
            continue;
        if (earlier->expr)
            warning_in(WARNING_MACRO_SIDE_EFFECTS, expr->range,
                       "this argument has a side effect, and the macro may evaluate it twice");
        earlier->expr = NULL;
        return;
    }
    VECTOR_PUSH(flow->effects, effect);
}

// Branches.

// A choice between arms that is being walked. Only one of them runs.
typedef struct Choice {
    bool others_are_reachable; // the arms that are still to come
    bool end_is_reachable;
    size_t effect_count;
    Effects arm_effects;
} Choice;

static bool may_be(const Expr *condition, bool truth) {
    bool value;
    while (condition && condition->kind == EXPR_COMMA)
        condition = condition->right;
    return condition ? !evaluate_condition(condition, &value) || value == truth : truth;
}

static Choice begin_choice(const Flow *flow) {
    return (Choice){.others_are_reachable = flow->is_reachable,
                    .effect_count = flow->effects.count};
}

static void begin_arm(Flow *flow, Choice *choice, const Expr *condition, bool truth) {
    choice->others_are_reachable = flow->is_reachable && may_be(condition, !truth);
    flow->is_reachable = flow->is_reachable && may_be(condition, truth);
    choice->effect_count = flow->effects.count;
}

static void end_arm(Flow *flow, Choice *choice) {
    choice->end_is_reachable |= flow->is_reachable;
    flow->is_reachable = choice->others_are_reachable;
    for (size_t i = choice->effect_count; i < flow->effects.count; i++)
        VECTOR_PUSH(choice->arm_effects, flow->effects.items[i]);
    flow->effects.count = choice->effect_count;
}

// Whatever was walked since the last arm ended is the final one.
static void end_choice(Flow *flow, Choice *choice) {
    flow->is_reachable |= choice->end_is_reachable;
    for (size_t i = 0; i < choice->arm_effects.count; i++)
        VECTOR_PUSH(flow->effects, choice->arm_effects.items[i]);
    VECTOR_FREE(choice->arm_effects);
}

// After the condition. `otherwise` may be NULL.
static void walk_arms(Flow *flow, const Expr *condition, bool truth, const Expr *then,
                      const Expr *otherwise) {
    Choice choice = begin_choice(flow);
    begin_arm(flow, &choice, condition, truth);
    walk_expr(flow, then);
    end_arm(flow, &choice);
    walk_expr(flow, otherwise);
    end_choice(flow, &choice);
}

// Expressions.

static void walk_initializer(Flow *flow, const Initializer *initializer) {
    walk_expr(flow, initializer->setup);
    for (size_t i = 0; i < initializer->count; i++)
        walk_expr(flow, initializer->items[i].value);
}

bool never_returns(const Expr *call) {
    BuiltinId builtin = call->builtin;
    if (builtin)
        return builtin == BUILTIN_UNREACHABLE || builtin == BUILTIN_TRAP ||
               builtin == BUILTIN_LONGJMP || builtin == BUILTIN_RETURN;
    const Symbol *function = called_function(call);
    return call->callee->type->base->is_no_return ||
           (function && symbol_has(function, ATTRIBUTE_NORETURN));
}

static void walk_call(Flow *flow, const Expr *call) {
    BuiltinId builtin = call->builtin;
    if (builtin == BUILTIN_CONSTANT_P || builtin == BUILTIN_OBJECT_SIZE ||
        builtin == BUILTIN_DYNAMIC_OBJECT_SIZE)
        return;
    walk_expr(flow, call->callee);
    for (uint32_t i = 0; i < call->argument_count; i++)
        walk_expr(flow, call->arguments[i]);
    const Symbol *function = called_function(call);
    if (function && !symbol_has(function, ATTRIBUTE_PURE) && !symbol_has(function, ATTRIBUTE_CONST))
        note_effect(flow, call);
    if (never_returns(call))
        flow->is_reachable = false;
}

static void walk_leaf(Flow *flow, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_LABEL: expr->label->is_reached = true; break;
    case EXPR_COMPOUND_LITERAL: walk_initializer(flow, expr->initializer); break;
    case EXPR_ASSIGN:
    case EXPR_MODIFY:
        walk_expr(flow, expr->right);
        walk_expr(flow, expr->left);
        note_effect(flow, expr);
        break;
    case EXPR_CONDITIONAL:
        walk_expr(flow, expr->condition);
        walk_arms(flow, expr->condition, true, expr->then, expr->otherwise);
        break;
    case EXPR_CALL:
    case EXPR_BUILTIN: walk_call(flow, expr); break;
    case EXPR_STATEMENTS:
        walk_stmt(flow, expr->block);
        walk_expr(flow, expr->result);
        break;
    default: break;
    }
}

// `(void)x` only marks a variable as used, and the `x` of `x, y` is not read either.
static bool is_dropped(const Expr *expr, const Expr *user) {
    return !expr->has_effects && ((expr->kind == EXPR_CONVERT && is_void(expr->type)) ||
                                  (user && user->kind == EXPR_COMMA));
}

static void walk_expr(Flow *flow, const Expr *expr) {
    if (!expr)
        return;
    const Expr *user = NULL;
    size_t outer = flow->chain.count;
    while (expr_kind_is(expr->kind, HAS_OPERAND | HAS_LEFT_AND_RIGHT) &&
           !expr_kind_is(expr->kind, ASSIGNS) && !is_dropped(expr, user)) {
        bool is_binary = expr_kind_is(expr->kind, HAS_LEFT_AND_RIGHT);
        if (is_binary)
            VECTOR_PUSH(flow->chain, expr);
        user = expr;
        expr = is_binary ? expr->left : expr->operand;
    }
    if (!is_dropped(expr, user))
        walk_leaf(flow, expr);
    while (flow->chain.count > outer) {
        expr = VECTOR_POP(flow->chain);
        if (expr->kind == EXPR_LOGICAL_AND || expr->kind == EXPR_LOGICAL_OR)
            walk_arms(flow, expr->left, expr->kind == EXPR_LOGICAL_AND, expr->right, NULL);
        else
            walk_expr(flow, expr->right);
    }
}

// Statements.

static bool is_reached(const Label *label) {
    return label && label->is_reached;
}

static void walk_block(Flow *flow, const Stmt *block) {
    for (const Stmt *before = NULL, *stmt = block->first; stmt; before = stmt, stmt = stmt->next) {
        if (stmt->kind == STMT_CASE && before && flow->is_reachable && !flow->may_fall_through)
            check_fall_through(before, stmt);
        walk_stmt(flow, stmt);
    }
}

static void walk_if(Flow *flow, const Stmt *stmt) {
    walk_expr(flow, stmt->condition);
    Choice choice = begin_choice(flow);
    for (;;) {
        begin_arm(flow, &choice, stmt->condition, true);
        walk_stmt(flow, stmt->then);
        end_arm(flow, &choice);
        stmt = stmt->otherwise;
        if (!stmt || stmt->kind != STMT_IF)
            break;
        walk_expr(flow, stmt->condition);
    }
    if (stmt)
        walk_stmt(flow, stmt);
    end_choice(flow, &choice);
}

static void walk_loop(Flow *flow, const Stmt *stmt) {
    const Loop *loop = stmt->loop;
    Choice choice = begin_choice(flow);
    if (stmt->kind != STMT_DO) {
        walk_expr(flow, loop->condition);
        choice.end_is_reachable = flow->is_reachable && may_be(loop->condition, false);
        flow->is_reachable = flow->is_reachable && may_be(loop->condition, true);
    }
    walk_stmt(flow, loop->body);
    flow->is_reachable |= is_reached(loop->continue_label);
    walk_expr(flow, stmt->kind == STMT_DO ? loop->condition : loop->step);
    flow->is_reachable =
        (flow->is_reachable && may_be(loop->condition, false)) || is_reached(loop->break_label);
    end_choice(flow, &choice);
}

static void walk_switch(Flow *flow, const Loop *loop) {
    walk_expr(flow, loop->condition);
    bool outer_is_reachable = flow->switch_is_reachable;
    Choice choice = begin_choice(flow);
    // Of a switch on a constant, most cases are dead; none of it is judged.
    flow->switch_is_reachable = flow->is_reachable && !is_number(loop->condition);
    choice.end_is_reachable = flow->switch_is_reachable && !loop->table->default_label;
    flow->is_reachable = false;
    walk_stmt(flow, loop->body);
    flow->is_reachable |= is_reached(loop->break_label);
    flow->switch_is_reachable = outer_is_reachable;
    end_choice(flow, &choice);
}

static void walk_asm(Flow *flow, const Asm *assembly) {
    for (uint32_t i = 0; i < assembly->output_count; i++)
        walk_expr(flow, assembly->operands[i].value);
    for (uint32_t i = 0; i < assembly->input_count; i++)
        walk_expr(flow, assembly->operands[assembly->output_count + i].value);
    for (uint32_t i = 0; i < assembly->label_count; i++)
        assembly->labels[i]->is_reached |= flow->is_reachable;
}

static void walk_jump(Flow *flow, const Stmt *stmt) {
    if (stmt->kind == STMT_RETURN || stmt->kind == STMT_COMPUTED_GOTO)
        walk_expr(flow, stmt->value);
    else
        stmt->label->is_reached |= flow->is_reachable;
    flow->is_reachable = false;
}

static void walk_stmt(Flow *flow, const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_EMPTY: flow->may_fall_through |= stmt->is_fall_through; break;
    case STMT_EXPRESSION:
        if (stmt->value->has_effects) // `x;` reads nothing
            walk_expr(flow, stmt->value);
        break;
    case STMT_DECLARATION:
        if (stmt->initializer)
            walk_initializer(flow, stmt->initializer);
        break;
    case STMT_BLOCK: walk_block(flow, stmt); break;
    case STMT_IF: walk_if(flow, stmt); break;
    case STMT_WHILE:
    case STMT_DO:
    case STMT_FOR: walk_loop(flow, stmt); break;
    case STMT_SWITCH: walk_switch(flow, stmt->loop); break;
    case STMT_ASM: walk_asm(flow, stmt->assembly); break;
    case STMT_LABEL: flow->is_reachable |= stmt->label->is_reached; break;
    case STMT_CASE:
        flow->is_reachable |= flow->switch_is_reachable;
        flow->may_fall_through = false;
        break;
    default: walk_jump(flow, stmt);
    }
}

void check_flow(const Function *function) {
    const Symbol *symbol = function->symbol;
    bool must_not_return = symbol_has(symbol, ATTRIBUTE_NORETURN);
    Flow flow = {.is_reachable = true,
                 .tracks_effects = warning_is_enabled(WARNING_MACRO_SIDE_EFFECTS)};
    if (!must_not_return && !flow.tracks_effects && !warning_is_enabled(WARNING_RETURN_TYPE) &&
        !warning_is_enabled(WARNING_IMPLICIT_FALLTHROUGH))
        return;
    walk_stmt(&flow, function->body);
    // An optimising gcc sees that a helper never returns, though it is not declared so.
    if (flow.is_reachable && must_not_return && unit.settings->optimization == OPTIMIZE_NONE)
        warning_at(WARNING_UNNAMED, function->end,
                   "control reaches the end of '%s', which is declared 'noreturn'",
                   name_text(symbol->name));
    else if (flow.is_reachable && !is_void(symbol->type->base) &&
             !(settings_of(symbol)->manners & IS_NAKED))
        warning_at(WARNING_RETURN_TYPE, function->end,
                   "control reaches the end of the non-void function '%s'",
                   name_text(symbol->name));
    VECTOR_FREE(flow.chain);
    VECTOR_FREE(flow.effects);
}
