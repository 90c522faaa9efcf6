// The walk over the syntax tree. These files call one another as the grammar does: a statement
// holds expressions, and an expression may hold statements.
#pragma once

#include "cc1/lower/value/frame.h"
#include "cc1/lower/value/value.h"

// ---- Definitions and statements

void lower_function(Lowering *lower, Function *function);
void lower_statement(Lowering *lower, const Stmt *statement);
void lower_return(Lowering *lower, const Stmt *statement);
Value read_register(Lowering *lower, Register reg); // as the block found it
void lower_switch(Lowering *lower, const Loop *loop);
void lower_asm(Lowering *lower, const Stmt *statement);
void lower_initializer(Lowering *lower, Symbol *variable, const Initializer *initializer);
void give_first_value(Lowering *lower, Symbol *variable); // for -ftrivial-auto-var-init

// Whether it gives a vector that can be made as a value, with no object; and that value.
bool lists_lanes(const Type *type, const Initializer *initializer);
Rvalue lower_lanes(Lowering *lower, Type *type, const Initializer *initializer);

// ---- Expressions

Rvalue lower_rvalue(Lowering *lower, const Expr *expr);

// The same, for a value whose __builtin_dynamic_object_size may be asked.
Rvalue lower_measured(Lowering *lower, const Expr *expr);

Lvalue lower_lvalue(Lowering *lower, const Expr *expr); // an rvalue is put in a temporary
AccessTag tag_of_lvalue(const Expr *expr);              // in access_tag.c
void lower_effects(Lowering *lower, const Expr *expr);
Location first_test_location(const Expr *condition);
void lower_condition(Lowering *lower, const Expr *condition, Location tester, BlockId if_true,
                     BlockId if_false);

// Stores the value in an object that the expression cannot know.
void lower_into(Lowering *lower, const Expr *expr, Lvalue target);

// && and ||, for their value or only for what they do.
Rvalue lower_logical(Lowering *lower, const Expr *expr);
void lower_logical_effects(Lowering *lower, const Expr *expr);

// `type` is the expression's own, or void if the value is not wanted.
Rvalue lower_conditional(Lowering *lower, const Expr *expr, Type *type);

Rvalue lower_statement_expression(Lowering *lower, const Expr *expr);
Rvalue lower_builtin(Lowering *lower, const Expr *call);

// The function that a call names, or NULL if it goes through a pointer.
Symbol *named_function(const Expr *call);

Value build_return_address(Lowering *lower, Value frame);

// `destination` is as for make_call.
Rvalue lower_call(Lowering *lower, const Expr *call, Value destination);

// Does the work of a few functions of the C library without a call. False for any other.
bool lower_library_call(Lowering *lower, const Expr *call, BuiltinId builtin, Rvalue *result);

// The same for a function that is spelt with __builtin_, where it may be defining the library.
bool lower_without_library(Lowering *lower, const Expr *call, Symbol *function, Rvalue *result);

// ---- Scopes

// The instructions that follow come from this place in the source, and the current scope.
void locate(Lowering *lower, Location location);

// What leave_scope must go back to.
typedef struct ScopeMark {
    size_t live_slots, label_sharings;
    uint32_t scope;
    Cleanup *cleanups;
} ScopeMark;

ScopeMark enter_scope(Lowering *lower, const Scope *scope);
void leave_scope(Lowering *lower, const Scope *scope, ScopeMark mark);
void jump_out(Lowering *lower, Unwinding unwinding, BlockId target);
void run_cleanup(Lowering *lower, const Cleanup *cleanup);

// Runs the `label_sharing` of the open scopes, from that place among `label_sharings`.
void share_labels(Lowering *lower, size_t first);

// This cleanup or the nearest outer one that calls a function. NULL stands for none at all.
Cleanup *first_cleanup_call(Cleanup *innermost);

// ---- Nested functions, in trampoline.c

Value receive_chain(Lowering *lower); // first of all in an entrance

// Adds to the end of a block that runs first of all what the functions in this one need.
void prepare_nested_functions(Lowering *lower, BlockId block);

// ---- -fsanitize=address, in guards.c

// The instructions that follow belong to this site, or to none.
void attach_site(Lowering *lower, SiteId site);

// lower_lvalue, for an object that is about to be read or written.
Lvalue lower_guarded_lvalue(Lowering *lower, const Expr *expr);
Value lower_member_index(Lowering *lower, const Expr *dereference);

// Just before the call is made. `function` is NULL for a call through a pointer.
void note_guarded_call(Lowering *lower, const Expr *call, Symbol *function, IrCall *details);

// These put an IR_BEGIN_SCOPE or IR_END_SCOPE for each variable that needs one. The numbers are
// places in `open_slots`.
void begin_guarded_block(Lowering *lower, const Stmt *block);
void end_guarded_block(Lowering *lower, size_t open_before);
void begin_scopes_again(Lowering *lower, size_t first);

// Ends again the scopes within a loop or switch, whose own marks a `break` or `continue` may have
// passed by.
void mark_end_of_loop(Lowering *lower, size_t ended_before);

// ---- Unwinding, in landing.c

// After a call that lands: runs the cleanups in force, and goes on unwinding, if that is needed.
void branch_if_unwinding(Lowering *lower, Value exception);
void lower_landing_pads(Lowering *lower);

// Whether a call that may be unwound needs a landing of its own here.
static inline bool call_should_land(Lowering *lower) {
    return !lower->state.current_pad && first_cleanup_call(lower->state.cleanups);
}

// These enclose the code of a function in which any instruction may land.
void begin_landing_anywhere(Lowering *lower);
void end_landing_anywhere(Lowering *lower);
void store_current_pad(Lowering *lower);

// Wherever the cleanups in force may have changed.
static inline void note_cleanups(Lowering *lower) {
    if (UNLIKELY(lower->state.current_pad))
        store_current_pad(lower);
}

static inline const Expr *without_conversions(const Expr *expr) {
    while (expr->kind == EXPR_CONVERT)
        expr = expr->operand;
    return expr;
}
