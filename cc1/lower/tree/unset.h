// -fsanitize=memory, which lib/c/check_unset.h explains. Lowering fills new variables, and tests
// the values that are used.
#pragma once

#include "cc1/lower/tree/tree.h"
#include "cc1/lower/value/unset.h"

// ---- unset.c

// These come before the expression is lowered. Without them, its value counts as used.
void mark_copied(const Expr *expr);
void mark_ignored(const Expr *expr);

// These come after it. `object` is what was read.
void check_read(Lowering *lower, const Expr *expr, Lvalue object, Rvalue value);
void check_value(Lowering *lower, const Expr *expr, Rvalue value);

// In place of lower_initializer, for a declaration.
void lower_watched_initializer(Lowering *lower, Symbol *variable, const Initializer *initializer);

// For += and its kin: after the old value is read, and on the value that is to be stored.
void check_modified(Lowering *lower, const Expr *expr, Lvalue object, Rvalue old);
Rvalue note_modified(Lowering *lower, const Expr *expr, Lvalue object, Rvalue old, Rvalue value);

// A site for the expression, with the variable that it is a part of or points into.
SiteId unset_site(Lowering *lower, const Expr *expr, UnsetSiteKind kind, bool is_pointer_to);

// ---- unset_calls.c. `function` is NULL for a call through a pointer.

bool is_of_library(const Symbol *function);
const char *library_name_of(const Symbol *function); // or NULL

// After the call: tells the runtime of the single bytes that it has stored, or may have.
void note_written(Lowering *lower, const Expr *call, const Symbol *function,
                  const Rvalue *arguments, Rvalue result);

// After the arguments are lowered: tests the memory that the receiver will read.
void check_pointed_to(Lowering *lower, const Expr *call, const Rvalue *arguments);
