// -fsanitize=undefined and -ftrapv: operations that test first whether C gives them a meaning.
// tree/undefined.c has those that need to walk the tree. man/internals/checks.md is the guide.
#pragma once

#include "cc1/instrument/build.h"
#include "cc1/lower/value/value.h"
#include "lib/c/check_undefined.h"

// Whether the function has any of these checks.
static inline bool checks_undefined(const Lowering *lower) {
    return wants_checks(&lower->function, UNDEFINED_CHECKS | CHECK_BIT(TRAPV));
}

static inline bool has_check(const Lowering *lower, Check check) {
    return wants_checks(&lower->function, (CheckSet)1 << check);
}

// The values are integers, or 0 for none. lib/c/check_undefined.h says what each kind wants.
void fail_if(Lowering *lower, Value has_failed, Site site, Value first, Value second);

// As apply_binary, for an operator or an EXPR_MODIFY.
Rvalue checked_binary(Lowering *lower, const Expr *expr, Rvalue left, Rvalue right);

// These come before the operation itself. `kind` is UNDEFINED_NEGATION or UNDEFINED_ABSOLUTE.
void check_negation(Lowering *lower, const Expr *expr, Undefined kind, Rvalue operand);
void check_conversion(Lowering *lower, const Expr *expr, Rvalue value, Type *type);
