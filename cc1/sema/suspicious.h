// Warnings about code that is valid but probably not what was meant. A false alarm costs more than
// a missed one, so each check keeps quiet unless gcc would speak too.
#pragma once

#include "cc1/sema/ast.h"

// suspicious.c: expressions.

void note_overflow(Expr *folded);
void check_constant_conversion(const Expr *number, const Type *type, unsigned width);
void check_shift_count(const Type *type, const Expr *count);
void check_compared_signs(ExprKind kind, const Expr *left, const Expr *right, Location location);
void check_precedence(ExprKind kind, const Expr *left, const Expr *right);
void check_condition(const Expr *condition);
void check_address_comparison(const Expr *left, const Expr *right, Location location);
void check_returned_address(const Expr *value);
void check_array_index(const Expr *array, const Expr *index, bool may_be_one_past);
void check_unused_value(const Expr *expr);

// unused.c: declarations.

void check_deprecation(const Symbol *symbol, Location location);
void check_shadowing(const Symbol *inner, const Symbol *outer);
void check_unused_local(const Symbol *symbol);
void check_unused_static(const Symbol *symbol); // at the end of the file
