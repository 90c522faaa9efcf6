// What lowering does for coverage and for -finstrument-functions.
#pragma once

#include "cc1/instrument/coverage/coverage.h"
#include "cc1/lower/tree/tree.h"

// ---- Marks, which tell cc1/instrument/coverage/ the lines of each block. In marks.c.

static inline bool is_covered(const Lowering *lower) {
    return UNLIKELY(lower->state.is_covered);
}

void add_mark(Lowering *lower, MarkKind kind, Location location);

static inline void mark_line(Lowering *lower, Location location) {
    if (is_covered(lower))
        add_mark(lower, MARK_LINE, location);
}

// The operator has just been applied.
void mark_operation(Lowering *lower, const Expr *expr);

// The operand has just been computed for something at `location`, to which its last step belongs.
void mark_use_of(Lowering *lower, const Expr *operand, Location location);

void mark_argument_of(Lowering *lower, const Expr *argument, Location call);
void mark_address(Lowering *lower, const Expr *address);

// Where a call or a choice counts as being. Ask before lowering its operands.
Location marked_location(const Lowering *lower, const Expr *expr);

// Whether giving the variable this value is no step of its own.
bool is_call_into(const Expr *value, const Symbol *variable);

// Before the jump back in `for (;;)` or `while (1)`.
void mark_endless_loop(Lowering *lower, const Stmt *loop);

// What gcc makes of a ?: before it counts anything.
bool is_choice_without_branch(const Expr *conditional);
bool has_arms_exchanged(const Expr *conditional);

// ---- In profile.c

// Decides what the function is to have, once its parameters have been stored.
void begin_profiling(Lowering *lower, const Function *definition);

// Tells the hook of -finstrument-functions that the function is about to return.
void call_exit_hook(Lowering *lower);

// The runtime's stand-in for fork or an exec function, or NULL for any other.
IrSymbol *counting_stand_in(const Symbol *function);
