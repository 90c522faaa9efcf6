// One walk over the tree, in the order of the text, which knows whether its place can be reached
// and which variables may have been given a value. It builds no graph; where a jump backwards
// could make it wrong, it says nothing.
#include "cc1/sema/flow.h"

#include "cc1/sema/constant.h"
#include "cc1/sema/expression.h"
#include "lib/base/file.h"

enum { EFFECTS_COMPARED = 32 };

typedef struct Effect {
    const Expr *expr;
    Place place;
} Effect;

typedef VECTOR(Effect) Effects;

typedef struct Flow {
    bool is_reachable;
    bool switch_is_reachable;
    bool may_fall_through; // the attribute has been seen since the latest case
    Location loop_start;   // of the innermost loop, or 0
    // A variable declared before either of these may have been set by code further on. The first
    // lasts while the walk is in conditional code, and the second for good.
    Location doubtful_before, unknown_before;
    VECTOR(const Expr *) chain; // binary operators whose right operands are still to be walked
    bool tracks_effects;
    Effects effects; // on the path to here
} Flow;

static void walk_expr(Flow *flow, const Expr *expr);
static void walk_stmt(Flow *flow, const Stmt *stmt);

// Variables.

static void read_variable(const Flow *flow, const Expr *expr) {
    Symbol *symbol = expr->symbol;
    if (symbol->kind != SYMBOL_LOCAL || symbol->is_assigned || symbol->is_parameter ||
        !symbol->name || !flow->is_reachable || symbol->is_address_taken ||
        symbol->details->assembler_name || !is_scalar(symbol->type) || is_complex(symbol->type) ||
        expr->has_effects || symbol->location < MAX(flow->doubtful_before, flow->unknown_before))
        return;
    symbol->is_assigned = true; // one message is enough
    if (warning_in(WARNING_UNINITIALIZED, expr->range, "'%s' is used uninitialized",
                   name_text(symbol->name)))
        note_at(symbol->location, "'%s' is declared here, without a value",
                name_text(symbol->name));
}

static void write_to(Flow *flow, const Expr *target) {
    if (target->kind == EXPR_SYMBOL)
        target->symbol->is_assigned = true;
    else
        walk_expr(flow, target);
}

// Macro arguments. Both copies of an argument have the same place in the user's source.

static bool is_same_place(Place a, Place b) {
    return a.file == b.file && a.line == b.line && a.column == b.column;
}

static void note_effect(Flow *flow, const Expr *expr) {
    if (!flow->tracks_effects || !flow->is_reachable || is_from_macro(expr->location))
        return;
    Effect effect = {expr, source_place(expr->location)};
    size_t count = flow->effects.count;
    for (size_t i = count > EFFECTS_COMPARED ? count - EFFECTS_COMPARED : 0; i < count; i++) {
        Effect *earlier = &flow->effects.items[i];
        if (!is_same_place(earlier->place, effect.place) ||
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
    Location doubtful_before;
    size_t effect_count;
    Effects arm_effects;
} Choice;

static bool may_be(const Expr *condition, bool truth) {
    bool value;
    while (condition && condition->kind == EXPR_COMMA)
        condition = condition->right;
    return condition ? !evaluate_condition(condition, &value) || value == truth : truth;
}

// What is conditional in a loop may first run when the loop has already been round.
static Choice begin_choice(Flow *flow) {
    Choice choice = {flow->is_reachable, false, flow->doubtful_before, flow->effects.count, {0}};
    flow->doubtful_before = MAX(flow->doubtful_before, flow->loop_start);
    return choice;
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
    flow->doubtful_before = choice->doubtful_before;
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
    if (builtin ? builtin == BUILTIN_UNREACHABLE || builtin == BUILTIN_TRAP ||
                      builtin == BUILTIN_LONGJMP
                : call->callee->type->base->is_no_return ||
                      (function && symbol_has(function, ATTRIBUTE_NORETURN)))
        flow->is_reachable = false;
}

static void walk_leaf(Flow *flow, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_SYMBOL: read_variable(flow, expr); break;
    case EXPR_LABEL: expr->label->is_reached = true; break;
    case EXPR_COMPOUND_LITERAL: walk_initializer(flow, expr->initializer); break;
    case EXPR_ASSIGN:
    case EXPR_MODIFY:
        walk_expr(flow, expr->right);
        if (expr->kind == EXPR_MODIFY && expr->left->kind == EXPR_SYMBOL)
            read_variable(flow, expr->left);
        write_to(flow, expr->left);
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

static void walk_expr(Flow *flow, const Expr *expr) {
    if (!expr || (is_void(expr->type) && expr->kind == EXPR_CONVERT && !expr->has_effects))
        return;
    size_t outer = flow->chain.count;
    while (expr->kind >= EXPR_DEREFERENCE && expr->kind <= EXPR_MAKE_COMPLEX) {
        if (expr->kind >= EXPR_ADD)
            VECTOR_PUSH(flow->chain, expr);
        expr = expr->kind >= EXPR_ADD ? expr->left : expr->operand;
    }
    walk_leaf(flow, expr);
    while (flow->chain.count > outer) {
        expr = VECTOR_POP(flow->chain);
        if (expr->kind == EXPR_LOGICAL_AND || expr->kind == EXPR_LOGICAL_OR)
            walk_arms(flow, expr->left, expr->kind == EXPR_LOGICAL_AND, expr->right, NULL);
        else
            walk_expr(flow, expr->right);
    }
}

// Falling through.

// The text of a source file from one line on; or NULL. Its place is kept from call to call, as the
// lines are asked for in order.
static const char *source_from(SourceLine wanted) {
    static File file;
    static SourceLine place;
    static const char *text;
    if (place.file != wanted.file) {
        if (text)
            file_release(&file);
        text = file_read(&file, wanted.file) ? file.bytes : NULL;
        place = (SourceLine){.file = wanted.file, .line = 1};
    } else if (text && place.line > wanted.line) {
        text = file.bytes;
        place.line = 1;
    }
    for (; text && *text && place.line < wanted.line; text++)
        place.line += *text == '\n';
    return text;
}

// The preprocessor has dropped the comments, so this looks in the source itself.
static bool has_fall_through_comment(Location from, Location to) {
    SourceLine first = source_line(from), last = source_line(to);
    const char *text = first.file == last.file && !is_from_macro(to) ? source_from(first) : NULL;
    if (!text || !*text)
        return true;
    for (uint32_t line = first.line; *text && line <= last.line; line += *text++ == '\n')
        if (strncasecmp(text, "fall", strlen("fall")) == 0)
            return true;
    return false;
}

static const Stmt *last_inside(const Stmt *stmt) {
    while (stmt->kind == STMT_BLOCK && stmt->first) {
        stmt = stmt->first;
        while (stmt->next)
            stmt = stmt->next;
    }
    return stmt;
}

// It does not matter if the case that is fallen into does nothing but leave.
static bool does_work(const Stmt *stmt) {
    while (stmt &&
           (stmt->kind == STMT_CASE || stmt->kind == STMT_EMPTY || stmt->kind == STMT_BLOCK))
        stmt = stmt->kind == STMT_BLOCK ? stmt->first : stmt->next;
    return stmt && stmt->kind != STMT_LABEL &&
           !(stmt->kind >= STMT_GOTO && stmt->kind <= STMT_CONTINUE) &&
           !(stmt->kind == STMT_RETURN && !stmt->value);
}

static void check_fall_through(const Stmt *before, const Stmt *label) {
    const Stmt *last = last_inside(before);
    bool did_work = last->kind == STMT_EXPRESSION ? last->value->has_effects
                                                  : last->kind == STMT_IF && !last->has_label;
    if (did_work && does_work(label) && warning_is_enabled(WARNING_IMPLICIT_FALLTHROUGH) &&
        !has_fall_through_comment(last->location, label->location) &&
        warning_at(WARNING_IMPLICIT_FALLTHROUGH, last->location, "this statement may fall through"))
        note_at(
            label->location,
            "into this case; add 'break;', or if it is meant, a comment that says 'fall through'");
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
    Location outer_start = flow->loop_start;
    Choice choice = begin_choice(flow);
    flow->loop_start = stmt->location;
    if (stmt->has_label) // so it may be entered in the middle
        flow->doubtful_before = stmt->location;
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
    flow->loop_start = outer_start;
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
        write_to(flow, assembly->operands[i].value);
    for (uint32_t i = 0; i < assembly->input_count; i++)
        walk_expr(flow, assembly->operands[assembly->output_count + i].value);
    for (uint32_t i = 0; i < assembly->label_count; i++)
        assembly->labels[i]->is_reached |= flow->is_reachable;
}

static void walk_declaration(Flow *flow, const Stmt *stmt) {
    const Initializer *initializer = stmt->initializer;
    if (!initializer)
        return;
    // `int x = x;` is gcc's way of saying that x needs no value.
    if (initializer->count != 1 || initializer->items[0].value->kind != EXPR_SYMBOL ||
        initializer->items[0].value->symbol != stmt->variable)
        walk_initializer(flow, initializer);
    stmt->variable->is_assigned = true;
}

static void walk_jump(Flow *flow, const Stmt *stmt) {
    if (stmt->kind == STMT_RETURN || stmt->kind == STMT_COMPUTED_GOTO)
        walk_expr(flow, stmt->value);
    else
        stmt->label->is_reached |= flow->is_reachable;
    if (stmt->kind == STMT_CONTINUE || stmt->kind == STMT_GOTO)
        flow->unknown_before = MAX(flow->unknown_before, flow->loop_start);
    flow->is_reachable = false;
}

static void walk_stmt(Flow *flow, const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_EMPTY: flow->may_fall_through |= stmt->is_fall_through; break;
    case STMT_EXPRESSION: walk_expr(flow, stmt->value); break;
    case STMT_DECLARATION: walk_declaration(flow, stmt); break;
    case STMT_BLOCK: walk_block(flow, stmt); break;
    case STMT_IF: walk_if(flow, stmt); break;
    case STMT_WHILE:
    case STMT_DO:
    case STMT_FOR: walk_loop(flow, stmt); break;
    case STMT_SWITCH: walk_switch(flow, stmt->loop); break;
    case STMT_ASM: walk_asm(flow, stmt->assembly); break;
    case STMT_LABEL:
        flow->is_reachable |= stmt->label->is_reached;
        flow->unknown_before = stmt->location;
        break;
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
        !warning_is_enabled(WARNING_UNINITIALIZED) &&
        !warning_is_enabled(WARNING_IMPLICIT_FALLTHROUGH))
        return;
    walk_stmt(&flow, function->body);
    // An optimising gcc sees that a helper never returns, though it is not declared so.
    if (flow.is_reachable && must_not_return && options.optimization == OPTIMIZE_NONE)
        warning_at(WARNING_UNNAMED, function->end,
                   "control reaches the end of '%s', which is declared 'noreturn'",
                   name_text(symbol->name));
    else if (flow.is_reachable && !is_void(symbol->type->base))
        warning_at(WARNING_RETURN_TYPE, function->end,
                   "control reaches the end of the non-void function '%s'",
                   name_text(symbol->name));
    VECTOR_FREE(flow.chain);
    VECTOR_FREE(flow.effects);
}
