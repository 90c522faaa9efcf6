// A loop is walked once, for all its rounds together. A scan first finds what it may change, and
// that is forgotten. Then if it counts, as in `for (i = 0; i <= 5; i++)`, the counter gets a range
// and a Sweep, so that a[i] can be judged for the first round and the last. A counter may be a
// pointer, whose range is then that of its offset.
#include "cc1/sema/trace/trace.h"

// Each loop scans those inside it, so deeper ones than this just forget everything.
enum { DEEPEST_SCANNED_LOOP = 6 };

typedef struct Scan {
    uint32_t time;
    uint32_t inner_count; // of loops and switches around this point, which `break` would leave
    uint32_t switch_count;
    bool is_entered_by_jump;
    bool changes_memory, may_stop_early, has_continue;
} Scan;

static void scan_expr(Scan *scan, const Expr *expr);
static void scan_stmt(Scan *scan, const Stmt *stmt);

static void touch(Scan *scan, const Expr *lvalue, bool is_assignment) {
    while (expr_kind_is(lvalue->kind, SELECTS_PART))
        lvalue = lvalue->operand;
    Variable *variable = variable_of(lvalue);
    if (variable) {
        bool is_first = variable->touched_at != scan->time;
        variable->touched_at = scan->time;
        variable->write_count = is_first ? 1 : variable->write_count + 1;
        variable->is_assigned = is_assignment || (!is_first && variable->is_assigned);
        return;
    }
    bool is_variable = lvalue->kind == EXPR_SYMBOL && lvalue->symbol->kind == SYMBOL_LOCAL;
    if (is_variable && lvalue->symbol->location < trace.loop_start)
        object_of_variable(lvalue->symbol)->touched_at = scan->time;
    scan->changes_memory |= !is_variable || lvalue->symbol->is_address_taken;
}

static void scan_initializer(Scan *scan, const Initializer *initializer) {
    for (size_t i = 0; initializer && i < initializer->count; i++)
        scan_expr(scan, initializer->items[i].value);
    if (initializer)
        scan_expr(scan, initializer->setup);
}

static void scan_leaf(Scan *scan, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_COMPOUND_LITERAL: scan_initializer(scan, expr->initializer); break;
    case EXPR_CONDITIONAL:
        scan_expr(scan, expr->condition);
        scan_expr(scan, expr->then);
        scan_expr(scan, expr->otherwise);
        break;
    case EXPR_CALL:
    case EXPR_BUILTIN:
        scan->changes_memory = true;
        scan->may_stop_early |= may_not_return(expr);
        if (expr->kind == EXPR_CALL && !called_function(expr))
            scan_expr(scan, expr->callee);
        for (uint32_t i = 0; i < expr->argument_count; i++)
            scan_expr(scan, expr->arguments[i]);
        break;
    case EXPR_STATEMENTS:
        scan_stmt(scan, expr->block);
        scan_expr(scan, expr->result);
        break;
    default: break;
    }
}

static void scan_expr(Scan *scan, const Expr *expr) {
    if (!expr || expr->kind == EXPR_SYMBOL || expr->kind == EXPR_INTEGER || !go_deeper())
        return;
    while (expr_kind_is(expr->kind, HAS_OPERAND | HAS_LEFT_AND_RIGHT)) {
        if (expr->kind == EXPR_ADDRESS)
            touch(scan, expr->operand, true);
        if (expr_kind_is(expr->kind, ASSIGNS))
            touch(scan, expr->left, expr->kind == EXPR_ASSIGN);
        if (expr_kind_is(expr->kind, HAS_OPERAND)) {
            scan->changes_memory |= expr->kind == EXPR_VA_ARG;
            expr = expr->operand;
        } else {
            scan_expr(scan, expr->right);
            expr = expr->left;
        }
    }
    scan_leaf(scan, expr);
    trace.depth--;
}

static void scan_asm(Scan *scan, const Asm *assembly) {
    for (uint32_t i = 0; i < assembly->output_count + assembly->input_count; i++) {
        if (i < assembly->output_count || !variable_of(assembly->operands[i].value))
            touch(scan, assembly->operands[i].value, true);
        scan_expr(scan, assembly->operands[i].value);
    }
    scan->changes_memory = scan->may_stop_early = true;
}

static void scan_loop(Scan *scan, const Stmt *stmt) {
    scan_expr(scan, stmt->loop->condition);
    scan_stmt(scan, stmt->loop->body);
    if (stmt->kind == STMT_FOR)
        scan_expr(scan, stmt->loop->step);
}

static void scan_stmt(Scan *scan, const Stmt *stmt) {
    if (!go_deeper())
        return;
    for (; stmt && stmt->kind == STMT_IF; stmt = stmt->otherwise) {
        scan_expr(scan, stmt->condition);
        scan_stmt(scan, stmt->then);
    }
    switch (stmt ? stmt->kind : STMT_EMPTY) {
    case STMT_EXPRESSION: scan_expr(scan, stmt->value); break;
    case STMT_DECLARATION: scan_initializer(scan, stmt->initializer); break;
    case STMT_BLOCK:
        for (const Stmt *inner = stmt->first; inner; inner = inner->next)
            scan_stmt(scan, inner);
        break;
    case STMT_WHILE:
    case STMT_DO:
    case STMT_FOR:
    case STMT_SWITCH:
        scan->inner_count++;
        scan->switch_count += stmt->kind == STMT_SWITCH;
        scan_loop(scan, stmt);
        scan->switch_count -= stmt->kind == STMT_SWITCH;
        scan->inner_count--;
        break;
    case STMT_LABEL: scan->is_entered_by_jump = true; break;
    case STMT_CASE: scan->is_entered_by_jump |= !scan->switch_count; break;
    case STMT_ASM: scan_asm(scan, stmt->assembly); break;
    case STMT_BREAK: scan->may_stop_early |= !scan->inner_count; break;
    case STMT_CONTINUE: scan->has_continue = true; break;
    case STMT_GOTO: scan->may_stop_early = true; break;
    case STMT_RETURN:
    case STMT_COMPUTED_GOTO:
        scan_expr(scan, stmt->value);
        scan->may_stop_early = true;
        break;
    default: break;
    }
    trace.depth--;
}

// What is unset before the loop is still unset when its first round begins.
static void forget_variables(const Scan *scan) {
    for (uint32_t i = 0; i < trace.now.variable_count; i++) {
        const Value *old = trace.now.values[i];
        if (!old || trace.variables[i].touched_at != scan->time)
            continue;
        if (old->kind != VALUE_UNSET) {
            expose(old);
            trace.now.values[i] = NULL;
        } else if (old->since && !old->is_from_first_round) {
            trace.now.values[i] = NULL;
        } else if (trace.variables[i].is_assigned && is_sure(old->since)) {
            Value *guess = copy_value(old);
            guess->since = old->since ? old->since : scan->time;
            guess->is_from_first_round = true;
            trace.now.values[i] = guess;
        }
    }
}

static bool may_change(const Scan *scan, const Fact *fact) {
    const Object *object = fact->object;
    if (fact->kind == FACT_RELEASED)
        return false;
    if (object->kind == OBJECT_LOCAL && !object->is_aliased && !object->is_exposed)
        return object->touched_at == scan->time;
    return scan->changes_memory || object->touched_at == scan->time;
}

static void forget_memory(const Scan *scan) {
    for (uint32_t i = trace.now.fact_count; i-- > 0;) {
        Fact fact = *trace.now.facts[i];
        if (!may_change(scan, &fact))
            continue;
        remove_fact(i);
        if (fact.kind != FACT_UNSET || !is_sure(fact.since))
            continue;
        fact.since = fact.since ? fact.since : scan->time;
        add_fact(fact);
    }
}

// Counting.

typedef struct Counter {
    Variable *variable;
    const Value *start;
    const Expr *bound;
    ExprKind comparison; // with the counter on the left
    int64_t step;
} Counter;

// The step of a `for`, the ++i of `do ... while (++i < n)`, or else the body's last statement.
static const Expr *step_of(const Stmt *stmt, const Scan *scan) {
    const Expr *tested = as_written(stmt->loop->condition->left);
    if (stmt->kind == STMT_DO && tested->kind == EXPR_MODIFY && !tested->is_postfix)
        return tested;
    if (stmt->kind == STMT_FOR && stmt->loop->step)
        return stmt->loop->step;
    const Stmt *last = stmt->loop->body;
    if (last->kind == STMT_BLOCK)
        for (last = last->first; last && last->next;)
            last = last->next;
    return last && last->kind == STMT_EXPRESSION && !scan->has_continue ? last->value : NULL;
}

static int64_t step_size(const Expr *step, const Variable *variable) {
    if (step->kind == EXPR_COMMA) {
        int64_t size = step_size(step->right, variable);
        return size || step->left->kind == EXPR_COMMA ? size : step_size(step->left, variable);
    }
    if (!expr_kind_is(step->kind, ASSIGNS) || variable_of(step->left) != variable)
        return 0;
    ExprKind operation = step->operation;
    if (step->kind == EXPR_ASSIGN) { // i = i + 1
        step = step->right;
        operation = step->kind;
    }
    if ((operation != EXPR_ADD && operation != EXPR_SUBTRACT) ||
        variable_of(step->left) != variable || step->right->kind != EXPR_INTEGER ||
        step->right->value.low > INT16_MAX)
        return 0;
    return (int64_t)step->right->value.low * (operation == EXPR_ADD ? 1 : -1);
}

static bool is_invariant(const Expr *expr, const Scan *scan, unsigned depth) {
    Variable *variable = variable_of(expr);
    if (variable)
        return variable->touched_at != scan->time;
    if (expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_LOCAL) {
        Object *object = object_of_variable(expr->symbol);
        return !expr->has_effects && !may_change(scan, &(Fact){FACT_HOLDS, .object = object});
    }
    if (expr->kind == EXPR_ADDRESS && depth) // as in &a[n]
        return expr->operand->kind == EXPR_SYMBOL ||
               (expr->operand->kind == EXPR_DEREFERENCE &&
                is_invariant(expr->operand->operand, scan, depth - 1));
    if (expr->kind == EXPR_CONVERT && depth)
        return is_invariant(expr->operand, scan, depth - 1);
    if (expr_kind_is(expr->kind, CALCULATES) && depth)
        return is_invariant(expr->left, scan, depth - 1) &&
               is_invariant(expr->right, scan, depth - 1);
    return expr->kind == EXPR_INTEGER;
}

static bool find_counter(const Stmt *stmt, const Scan *scan, Counter *counter) {
    enum { DEEPEST_BOUND = 4 };
    const Expr *condition = stmt->loop->condition;
    if (!condition || !expr_kind_is(condition->kind, TESTS_ORDER))
        return false;
    const Expr *step = step_of(stmt, scan);
    for (int is_mirrored = 0; step && is_mirrored < 2; is_mirrored++) {
        const Expr *own = as_written(is_mirrored ? condition->right : condition->left);
        Variable *variable = variable_of(own == step ? own->left : own);
        if (!variable || variable->touched_at != scan->time || variable->write_count != 1 ||
            is_floating(own->type) || own->type->width < INT_TYPE->width)
            continue;
        *counter = (Counter){
            variable, *value_of(variable), is_mirrored ? condition->left : condition->right,
            is_mirrored ? mirrored(condition->kind) : condition->kind, step_size(step, variable)};
        bool rises = counter->comparison == EXPR_LESS || counter->comparison == EXPR_LESS_EQUAL;
        // An unsigned counter that falls may be meant to wrap around.
        if (!counter->step || (counter->step > 0) != rises ||
            (is_integer(own->type) && own->type->is_unsigned && !rises &&
             (counter->comparison != EXPR_GREATER || counter->step != -1)) ||
            !counter->start ||
            (counter->start->kind != VALUE_NUMBER && !object_of(counter->start)) ||
            counter->start->since)
            continue;
        if (!is_invariant(counter->bound, scan, DEEPEST_BOUND))
            counter->bound = NULL;
        return true;
    }
    return false;
}

// Gives the counter the value that it has in the body. True if the body is sure to run.
static bool sweep_counter(const Counter *counter, const Value *bound, const Scan *scan,
                          const Expr *condition, uint32_t outer_doubt) {
    const Value *tested = *value_of(counter->variable);
    Sweep sweep = {.since = scan->time, .is_unconditional = !outer_doubt, .condition = condition};
    if (!tested || !find_term(counter->start, &sweep.first))
        return false;
    bool is_strict = counter->comparison == EXPR_LESS || counter->comparison == EXPR_GREATER;
    int64_t direction = counter->step > 0 ? 1 : -1, distance = -1;
    bool has_last = !scan->may_stop_early && find_term(bound, &sweep.last) &&
                    bound->object == counter->start->object && !bound->is_null;
    // Of `j < 10 - i`, the outer loop's first round is taken.
    if (has_last && is_constant_sweep(bound->sweep) && bound->sweep->since >= outer_doubt &&
        !sweep.first.symbol) {
        sweep.last = bound->sweep->first;
        sweep.is_dependent = true;
    }
    if (has_last) {
        sweep.last.constant -= is_strict ? direction : 0;
        if (is_constant_sweep(&sweep) &&
            !__builtin_sub_overflow(sweep.last.constant, sweep.first.constant, &distance) &&
            distance != INT64_MIN) {
            sweep.last.constant -= distance % counter->step;
            distance *= direction;
        } else {
            has_last = counter->step == direction;
            distance = -1;
        }
    }
    if (!has_last || (distance < 0 && (sweep.is_dependent || is_constant_sweep(&sweep)))) {
        sweep.last = sweep.first;
        sweep.is_unconditional = false; // it may run no rounds at all
    }
    Value *value = copy_value(tested);
    value->sweep = arena_copy(&trace.arena, &sweep, sizeof sweep);
    *value_of(counter->variable) = value;
    return distance >= 0 && !sweep.is_dependent;
}

// A counter never goes back past its start.
static void start_counter(const Counter *counter) {
    const Value *start = counter->start;
    Value *value = start->object ? copy_value(moved(start, NULL))
                                 : new_unknown(counter->variable->symbol->type);
    if (counter->step > 0)
        value->low = start->low;
    else
        value->high = start->high;
    *value_of(counter->variable) = value;
}

// Loops.

static void follow_body(const Loop *loop) {
    Landing next;
    open_landing(&next, loop->continue_label, false);
    follow(loop->body);
    close_landing(&next);
}

// `done` gets the path on which the condition is false.
static void follow_rounds(const Stmt *stmt, Scan *scan, State *done) {
    const Loop *loop = stmt->loop;
    Counter counter;
    bool counts = false;
    bool is_too_deep = trace.loop_depth > DEEPEST_SCANNED_LOOP;
    trace.loop_start = stmt->location;
    if (!is_too_deep)
        scan_loop(scan, stmt);
    if (is_too_deep || scan->is_entered_by_jump) {
        forget_everything();
        trace.now.is_reachable |= stmt->has_label;
        scan->time = ++trace.clock;
    } else if (trace.now.is_reachable) {
        counts = find_counter(stmt, scan, &counter);
        forget_variables(scan);
        forget_memory(scan);
    }
    uint32_t outer_doubt = trace.now.doubt;
    const Value *bound = counts && counter.bound ? evaluate(counter.bound) : NULL;
    if (counts)
        start_counter(&counter);
    if (stmt->kind != STMT_DO && loop->condition) {
        split(loop->condition, true, done);
        bool is_sure_to_run = counts && trace.now.is_reachable &&
                              sweep_counter(&counter, bound, scan, loop->condition, outer_doubt);
        trace.now.doubt = is_sure_to_run ? outer_doubt : scan->time;
    } else if (counts) {
        sweep_counter(&counter, bound, scan, loop->condition, outer_doubt);
    }
    follow_body(loop);
    if (stmt->kind == STMT_DO)
        split(loop->condition, true, done);
    else if (loop->step)
        evaluate(loop->step);
    for (uint32_t i = 0; i < trace.now.variable_count; i++) // they are gone in the next round
        if (trace.variables[i].touched_at >= scan->time)
            expose(trace.now.values[i]);
}

// A loop around this one may have made the guess, for a first round that is now over.
static void forget_first_round(const Scan *scan) {
    forget_guesses(scan->time);
    for (uint32_t i = 0; i < trace.now.variable_count; i++)
        if (trace.now.values[i] && trace.now.values[i]->is_from_first_round &&
            trace.variables[i].touched_at >= scan->time)
            trace.now.values[i] = NULL;
    for (uint32_t i = trace.now.fact_count; i-- > 0;)
        if (trace.now.facts[i]->since && trace.now.facts[i]->kind == FACT_UNSET)
            remove_fact(i);
}

void follow_loop(const Stmt *stmt) {
    const Loop *loop = stmt->loop;
    Fork fork = begin_fork();
    Landing end;
    open_landing(&end, loop->break_label, false);
    Scan scan = {.time = ++trace.clock};
    bool runs_once = stmt->kind == STMT_DO && loop->condition->kind == EXPR_INTEGER &&
                     !loop->condition->value.low;
    if (runs_once) {
        follow_body(loop);
    } else {
        State done;
        done.is_reachable = false;
        trace.loop_depth++;
        follow_rounds(stmt, &scan, &done);
        trace.loop_depth--;
        trace.now.is_reachable = false;
        join(&trace.now, &done, false);
    }
    close_landing(&end);
    if (!runs_once)
        forget_first_round(&scan);
    end_fork(fork);
}
