// Scopes: the variables that one brings to life, and the cleanups that run when control leaves it.
#include "cc1/ir/notes.h"
#include "cc1/lower/tree/tree.h"

// The lengths of a parameter's type are computed as part of the prologue, whose position is 0.
void locate(Lowering *lower, Location location) {
    if (UNLIKELY(location <= lower->state.body_start) && !lower->ir.position)
        return;
    VECTOR_PUSH(lower->function.positions, (Position){location, .scope = lower->state.scope});
    lower->ir.position = lower->function.positions.count - 1;
    IrFunction *function = &lower->function;
    if (UNLIKELY(function->notes) && lower->ir.block)
        ir_add_note(
            function,
            ir_notes_after(function, lower->ir.block, ir_block(function, lower->ir.block)->last),
            (Note){NOTE_STATEMENT, .position = lower->ir.position});
}

// If a cleanup is itself unwound, only the outer ones are left to run.
void run_cleanup(Lowering *lower, const Cleanup *cleanup) {
    Cleanup *in_force = lower->state.cleanups;
    lower->state.cleanups = cleanup->outer;
    note_cleanups(lower);
    if (cleanup->call)
        lower_effects(lower, cleanup->call);
    else
        free_variable_storage(lower, cleanup->variable);
    lower->state.cleanups = in_force;
}

// Code that does a cleanup and the outer ones, and then jumps to `target`.
typedef struct WayOut {
    struct WayOutKey {
        const Cleanup *cleanup;
        BlockId target;
        uint32_t alloca_count; // which decides whether variable storage is freed
    } key;
    BlockId start;
} WayOut;

// Jumps to one place share their cleanups, so n returns past n variables do not make n * n calls.
void jump_out(Lowering *lower, Unwinding unwinding, BlockId target) {
    FunctionState *state = &lower->state;
    for (const Cleanup *cleanup = unwinding.from; cleanup != unwinding.to && lower->ir.block;
         cleanup = cleanup->outer) {
        WayOut *way = ARENA_NEW(&lower->function.arena, WayOut);
        way->key = (struct WayOutKey){cleanup, target, state->alloca_count};
        WayOut **known =
            (WayOut **)map_slot(&state->ways_out, (Text){(const char *)&way->key, sizeof way->key});
        if (*known) {
            build_jump(&lower->ir, (*known)->start);
            return;
        }
        *known = way;
        way->start = new_source_block(lower);
        build_enter(&lower->ir, way->start);
        run_cleanup(lower, cleanup);
    }
    build_jump(&lower->ir, target);
}

// A Cleanup's `lowered` remembers where this search ended, so that no stretch is walked twice.
Cleanup *first_cleanup_call(Cleanup *innermost) {
    Cleanup *end = innermost;
    while (end && !end->call && end->outer)
        end = end->lowered ? end->lowered : end->outer;
    for (Cleanup *passed = innermost; passed != end && !passed->lowered; passed = passed->outer)
        passed->lowered = end;
    return end && end->call ? end : NULL;
}

static void enter_debug_scope(Lowering *lower) {
    VECTOR_PUSH(lower->function.scopes, (IrScope){.parent = lower->state.scope});
    lower->state.scope = lower->function.scopes.count - 1;
}

void share_labels(Lowering *lower, size_t first) {
    for (size_t i = first; i < lower->label_sharings.count; i++)
        for (const Stmt *step = lower->label_sharings.items[i]; step; step = step->next)
            lower_statement(lower, step);
}

ScopeMark enter_scope(Lowering *lower, const Scope *scope) {
    ScopeMark mark = {lower->live_slots.count, lower->label_sharings.count, lower->state.scope,
                      lower->state.cleanups};
    if (!scope)
        return mark;
    lower->state.is_past_outermost = scope != lower->state.outermost;
    if (options.debug_level && scope != lower->state.outermost)
        enter_debug_scope(lower);
    for (Symbol *symbol = scope->symbols; symbol; symbol = symbol->next) {
        if (symbol->kind == SYMBOL_LOCAL && !symbol->lowered)
            begin_lifetime(lower, declare_local(lower, symbol, 0));
        else if (options.debug_level && symbol->kind == SYMBOL_STATIC)
            tell_debugger(lower, symbol, 0);
    }
    if (UNLIKELY(scope->label_sharing)) {
        VECTOR_PUSH(lower->label_sharings, scope->label_sharing);
        share_labels(lower, mark.label_sharings);
    }
    return mark;
}

void leave_scope(Lowering *lower, const Scope *scope, ScopeMark mark) {
    if (scope && scope->at_end.from != scope->at_end.to) {
        locate(lower, scope->end);
        for (const Cleanup *cleanup = scope->at_end.from; cleanup != scope->at_end.to;
             cleanup = cleanup->outer)
            run_cleanup(lower, cleanup);
    }
    end_lifetimes(lower, mark.live_slots);
    lower->label_sharings.count = mark.label_sharings;
    lower->state.scope = mark.scope;
    lower->state.cleanups = mark.cleanups;
}
