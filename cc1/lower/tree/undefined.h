// The checks of -fsanitize=undefined that look at the tree. Each asks for itself whether it is
// wanted, once `checks_undefined` has said that any is.
#pragma once

#include "cc1/lower/tree/tree.h"
#include "cc1/lower/value/undefined.h"

// The address that an EXPR_DEREFERENCE stands for.
Value lower_checked_dereference(Lowering *lower, const Expr *expr);

// Each of these is given the value that the expression, or each argument, has been lowered to.
void check_loaded_value(Lowering *lower, const Expr *object, Rvalue value);
void check_assigned_value(Lowering *lower, const Expr *assignment, Rvalue value);
void check_arguments(Lowering *lower, const Expr *call, const Symbol *function,
                     const Rvalue *arguments, uint32_t count);
void check_result(Lowering *lower, const Expr *expr, Rvalue value);
void check_has_bits(Lowering *lower, const Expr *call, Rvalue argument);

void check_unreachable(Lowering *lower, const Expr *call);
