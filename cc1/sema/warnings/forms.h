// Questions about how an expression was written, which many warnings ask.
#pragma once

#include "cc1/sema/expressions/expression.h"

// No check looks further into an expression than this, so none takes more than constant time.
enum { DEEPEST_INSPECTION = 8 };

// Whether the two are written alike. Their effects, if they have any, are not considered.
bool are_alike(const Expr *a, const Expr *b);
bool are_alike_statements(const Stmt *a, const Stmt *b);

// Whether the two are alike, and evaluating one cannot change the other.
static inline bool have_same_value(const Expr *a, const Expr *b) {
    return !a->has_effects && are_alike(a, b);
}

// The comparison that says the same with its operands swapped.
ExprKind mirrored(ExprKind comparison);

// Whether its form allows only 0 and 1: a _Bool, a comparison, or one of ! && ||.
bool is_truth_value(const Expr *expr);

// The enum of a value, or that an enumerator belongs to; or NULL.
const Type *enum_of(const Expr *expr);

// The struct of a member, or the array of an element; or NULL.
const Expr *enclosing_object(const Expr *lvalue);

// A number just as it was written, and not worked out from others.
bool is_literal(const Expr *expr);
bool is_character_literal(const Expr *expr);

// Whether the text is in a macro's body or in one of its arguments. What is absurd in one use of
// a macro may make good sense in another.
bool is_in_expansion(Location location);

// Whether a macro had a part in the operator or in any operand.
bool involves_macro(const Expr *expr);

// The name of a function of the C library, or "" for any other callee.
const char *library_name(const Symbol *function);
