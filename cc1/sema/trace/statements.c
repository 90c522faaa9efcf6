// The walk over a function's statements, apart from loops. It starts at trace_function.
#include "cc1/sema/trace/trace.h"

#include "cc1/sema/warnings/warnings.h"

Trace trace;

// Scopes.

static void bring_into_scope(Symbol *symbol) {
    uint32_t index = trace.now.variable_count;
    if (symbol->kind != SYMBOL_LOCAL || symbol->is_address_taken || !is_scalar(symbol->type) ||
        is_complex(symbol->type) || is_volatile_or_atomic(symbol->type) ||
        symbol->details->assembler_name || index == MOST_VARIABLES)
        return;
    symbol->trace_index = index;
    trace.variables[index] = (Variable){.symbol = symbol};
    trace.now.values[trace.now.variable_count++] = NULL;
}

// longjmp puts the registers back as setjmp found them.
static void check_clobbering(const Variable *variable) {
    const Expr *change = variable->change_after_setjmp;
    if (!change || !variable->read_after_longjmp || trace.latest_call < change->location ||
        !complain(WARNING_CLOBBERED, BEYOND_GCC, variable->read_after_longjmp,
                  "after a 'longjmp', %s may have lost its latest value", quoted(change)))
        return;
    note_in(change->range, "it is changed here, after the call of 'setjmp'");
    note_at(variable->symbol->location, "declare it 'volatile' to keep its value");
}

static void drop_variables(uint32_t count) {
    for (uint32_t i = count; trace.setjmp_call && i < trace.now.variable_count; i++)
        check_clobbering(&trace.variables[i]);
    trace.now.variable_count = count;
}

static void end_objects(const Scope *scope) {
    for (Symbol *symbol = scope->symbols; symbol; symbol = symbol->next) {
        if (symbol->kind != SYMBOL_LOCAL || !symbol->is_address_taken)
            continue;
        Object *object = object_of_variable(symbol);
        object->has_ended = true;
        object->end = scope->end;
        forget_bytes(object, INT64_MIN, INT64_MAX);
    }
    if (scope->at_end.from != scope->at_end.to)
        forget_exposed();
}

const Value *follow_block(const Stmt *block, const Expr *result) {
    uint32_t outer_count = trace.now.variable_count;
    if (block->scope)
        for (Symbol *symbol = block->scope->symbols; symbol; symbol = symbol->next)
            bring_into_scope(symbol);
    for (const Stmt *stmt = block->first; stmt; stmt = stmt->next)
        follow(stmt);
    const Value *value = result ? evaluate(result) : NULL;
    if (block == trace.function->body && trace.now.is_reachable)
        note_return(NULL, NULL);
    if (block->scope)
        end_objects(block->scope);
    drop_variables(outer_count);
    return value;
}

static void follow_declaration(const Stmt *stmt) {
    static const Value unset = {VALUE_UNSET, .low = INT64_MIN, .high = INT64_MAX};
    Symbol *symbol = stmt->variable;
    Variable *variable = variable_of_symbol(symbol);
    if (variable && symbol->name)
        *value_of(variable) = &unset;
    if (stmt->initializer) {
        initialize(symbol, stmt->initializer);
        return;
    }
    // Code that works on vectors often leaves some lanes unset on purpose.
    if (variable || !symbol->name || symbol->details->assembler_name || is_vector(symbol->type) ||
        holds_volatile(symbol->type))
        return;
    Object *object = object_of_variable(symbol);
    if (symbol->type->has_variable_size) {
        Variable *size = variable_of_symbol(symbol->type->size_variable);
        object->has_size = size && find_term(*value_of(size), &object->size);
    }
    add_fact((Fact){FACT_UNSET, .object = object, .end = INT64_MAX});
}

// Branches.

// After `if (n > 9) ... else if (n > 5) ...` some values are plainly left over. After tests for
// equality, or of anything more complex, the author may know that none are.
static bool leaves_values_over(const Expr *condition) {
    return expr_kind_is(condition->kind, TESTS_ORDER) && condition->right->kind == EXPR_INTEGER &&
           variable_of(without_widening(condition->left));
}

static void follow_if(const Stmt *stmt) {
    State otherwise, done;
    done.is_reachable = false;
    Fork fork = begin_fork();
    bool is_plain = true;
    for (const Stmt *first = stmt; stmt && stmt->kind == STMT_IF; stmt = stmt->otherwise) {
        is_plain &= (stmt == first && !stmt->otherwise) || leaves_values_over(stmt->condition);
        split(stmt->condition, true, &otherwise);
        trace.now.is_unlikely = otherwise.is_unlikely = false;
        trace.now.has_printed = otherwise.has_printed = false;
        follow(stmt->then);
        join(&done, &trace.now, true);
        resume(&otherwise);
    }
    if (stmt)
        follow(stmt);
    else
        trace.now.is_unlikely = !is_plain;
    bool has_unlikely_arm =
        (stmt && trace.now.is_unlikely) || (done.is_reachable && done.is_unlikely);
    join(&trace.now, &done, true);
    trace.now.is_unlikely = has_unlikely_arm;
    end_fork(fork);
}

void open_landing(Landing *landing, const Label *label, bool makes_guesses) {
    landing->label = label;
    landing->jump_count = 0;
    landing->makes_guesses = makes_guesses;
    landing->state.is_reachable = false;
    landing->outer = trace.landings;
    trace.landings = landing;
}

void close_landing(Landing *landing) {
    join(&trace.now, &landing->state, landing->makes_guesses);
    trace.exit_count -= landing->jump_count;
    trace.landings = landing->outer;
}

static void follow_jump(const Stmt *stmt) {
    Landing *landing = stmt->kind == STMT_GOTO ? NULL : trace.landings;
    while (landing && landing->label != stmt->label)
        landing = landing->outer;
    if (stmt->unwinding.from != stmt->unwinding.to)
        forget_exposed();
    if (landing) {
        join(&landing->state, &trace.now, landing->makes_guesses);
        landing->jump_count++;
    } else {
        forget_everything();
    }
    leave_path();
}

// The switch that the walk is in.
typedef struct Selection {
    const Loop *loop;
    const Label *chosen; // if the value is known
    bool is_decided;
    State start;
} Selection;

static const Label *label_for(const Switch *table, int64_t value) {
    for (size_t i = 0; i < table->count; i++)
        if ((int64_t)table->cases[i].low.low <= value && value <= (int64_t)table->cases[i].high.low)
            return table->cases[i].label;
    return table->default_label;
}

static void follow_case(const Stmt *stmt) {
    Selection *selection = trace.selection;
    if (selection->is_decided && selection->chosen != stmt->label)
        return;
    if (!selection->is_decided)
        selection->start.doubt = ++trace.clock;
    join(&trace.now, &selection->start, false);
    // A default that does nothing is often there only to quiet a compiler.
    trace.now.is_unlikely =
        stmt->label == selection->loop->table->default_label &&
        (!stmt->next || stmt->next->kind != STMT_EXPRESSION || !stmt->next->value->has_effects);
}

static void follow_switch(const Loop *loop) {
    const Value *value = evaluate(loop->condition);
    Fork fork = begin_fork();
    Selection selection, *outer = trace.selection;
    selection.loop = loop;
    selection.is_decided = is_exact(value) || is_number(loop->condition);
    selection.chosen = is_exact(value) ? label_for(loop->table, value->low) : NULL;
    copy_state(&selection.start, &trace.now);
    selection.start.test = loop->condition;
    trace.selection = &selection;
    Landing end;
    open_landing(&end, loop->break_label, !is_enum(as_written(loop->condition)->type));
    trace.now.is_reachable = false;
    follow(loop->body);
    close_landing(&end);
    trace.selection = outer;
    if (selection.is_decided ? !selection.chosen : !loop->table->default_label) {
        selection.start.doubt = ++trace.clock;
        join(&trace.now, &selection.start, false);
    }
    if (selection.is_decided && !is_exact(value))
        forget_everything();
    end_fork(fork);
}

static void follow_asm(const Asm *assembly) {
    for (uint32_t i = 0; i < assembly->input_count; i++) {
        const Expr *input = assembly->operands[assembly->output_count + i].value;
        expose(input->is_lvalue && !variable_of(input) ? find_address(input, false)
                                                       : evaluate(input));
    }
    for (uint32_t i = 0; i < assembly->output_count; i++) {
        const Expr *output = assembly->operands[i].value;
        Variable *variable = variable_of(output);
        expose(variable ? *value_of(variable) : find_address(output, false));
        if (variable)
            assign(output, NULL);
    }
    forget_exposed();
    trace.now.is_unlikely = true;
}

static void follow_by_kind(const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_EMPTY: break;
    case STMT_EXPRESSION:
        if (stmt->value->has_effects) { // `x;` reads nothing
            trace.ignored_value = stmt->value;
            evaluate(stmt->value);
        }
        break;
    case STMT_DECLARATION: follow_declaration(stmt); break;
    case STMT_BLOCK: follow_block(stmt, NULL); break;
    case STMT_IF: follow_if(stmt); break;
    case STMT_WHILE:
    case STMT_DO:
    case STMT_FOR: follow_loop(stmt); break;
    case STMT_SWITCH: follow_switch(stmt->loop); break;
    case STMT_CASE: follow_case(stmt); break;
    case STMT_ASM: follow_asm(stmt->assembly); break;
    case STMT_LABEL:
        forget_everything();
        trace.exit_count++;
        trace.now.is_reachable |= stmt->label->is_used;
        break;
    case STMT_COMPUTED_GOTO:
        evaluate(stmt->value);
        forget_everything();
        leave_path();
        break;
    case STMT_RETURN: {
        const Value *value = stmt->value ? evaluate(stmt->value) : NULL;
        if (trace.now.is_reachable)
            note_return(value, stmt->value);
        leave_path();
        break;
    }
    default: follow_jump(stmt);
    }
}

void follow(const Stmt *stmt) {
    if ((!trace.now.is_reachable && !stmt->has_label) || trace.has_given_up || !go_deeper())
        return;
    follow_by_kind(stmt);
    trace.depth--;
}

// Those that are on by default are left out: see is_worth_tracing.
static bool wants_every_function(void) {
    static const Warning warnings[] = {
        WARNING_UNINITIALIZED,      WARNING_MAYBE_UNINITIALIZED,
        WARNING_ARRAY_BOUNDS,       WARNING_USE_AFTER_FREE,
        WARNING_DANGLING_POINTER,   WARNING_NULL_DEREFERENCE,
        WARNING_INFINITE_RECURSION, WARNING_CLOBBERED,
        WARNING_RESTRICT,           WARNING_FORMAT_OVERFLOW,
        WARNING_FORMAT_TRUNCATION,  WARNING_STRINGOP_TRUNCATION,
        WARNING_MISMATCHED_DEALLOC, WARNING_ALLOC_ZERO,
        WARNING_LOOP_BOUNDS,        WARNING_ALLOCATION_SIZE,
        WARNING_MEMORY_LEAK,        WARNING_LITERAL_WRITE,
        WARNING_ZERO_LENGTH_BOUNDS, WARNING_AGGRESSIVE_LOOP_OPTIMIZATIONS};
    if (!has_optional_warnings())
        return false;
    for (size_t i = 0; i < COUNT_OF(warnings); i++)
        if (warning_is_enabled(warnings[i]))
            return true;
    return false;
}

void trace_function(const Function *function, bool is_suspect) {
    if (!is_suspect && !wants_every_function())
        return;
    trace.function = function;
    trace.now.is_reachable = true;
    trace.now.is_unlikely = trace.now.has_recursed = trace.now.is_after_longjmp = false;
    trace.now.doubt = trace.now.fact_count = 0;
    trace.now.test = trace.setjmp_call = trace.recursive_call = NULL;
    trace.clock = 1;
    trace.has_given_up = false;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        bring_into_scope(function->parameters[i]);
    begin_summary();
    follow(function->body);
    drop_variables(0);
    if (!trace.has_given_up) {
        end_summary();
        check_leaks();
    }
    trace.objects.count = 0;
    arena_reset(&trace.arena);
}
