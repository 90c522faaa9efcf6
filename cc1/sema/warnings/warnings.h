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

void check_unused_value(const Expr *expr);

// suspicious.c: what an operand's type allows.

// The operands are not yet converted to their `common` type.
void check_comparison(ExprKind kind, const Expr *left, const Expr *right, const Type *common,
                      Location location);
void check_subscript_type(const Expr *index);
void check_cast_qualifiers(const Type *to, const Type *from, Location location);
void check_writable_string(const Expr *value, const Type *type); // as it is assigned to the type
void check_length_argument(const Symbol *function, Expr *const *unconverted, uint32_t count);

// format.c: the arguments of printf, scanf and their kin, against the format string.

typedef enum FormatStyle { FORMAT_NONE, FORMAT_PRINTF, FORMAT_SCANF } FormatStyle;

// `details` are those of a function with a format; the arguments have been converted.
void check_format(const SymbolDetails *details, Expr *const *arguments, uint32_t count);

// flow.c: what depends on the order in which things happen in a function: running off its end,
// falling into the next case, reading a variable that has no value yet, indexing outside an array,
// and evaluating a macro's argument twice. It costs nothing unless one of those warnings is on.
void check_flow(const Function *function);

// bounds.c: checks each subscript of an lvalue such as a[1].b[2]. Arrays that were declared before
// `guard` are passed over, as a test there may have made sure of their length.
void check_indices(const Expr *lvalue, bool is_accessed, Location guard);
const Expr *enclosing_lvalue(const Expr *part); // that it is a member or an element of, or NULL

// fall_through.c: control can go from `before` into the case `label`.
void check_fall_through(const Stmt *before, const Stmt *label);

// unused.c: declarations.

void check_deprecation(const Symbol *symbol, Location location);
void check_shadowing(const Symbol *inner, const Symbol *outer);
void check_unused_local(const Symbol *symbol);
void check_unused_static(const Symbol *symbol); // at the end of the file
