// Messages about names that mean nothing, with a guess at the cause: a misspelling, a missing
// keyword or a missing header. All of this runs only when something is already wrong.
#pragma once

#include "cc1/sema/ast.h"

typedef enum Wanted { WANT_VALUE, WANT_FUNCTION, WANT_TYPE, WANT_KEYWORD } Wanted;

COLD void report_unknown_name(const Name *name, Location location, Wanted wanted);
COLD void report_implicit_function(const Name *name, Location location);
COLD void report_unknown_member(const Type *record, const Name *name, Location location);

COLD bool lacks_header(const Name *name);

// Notes that follow an error.
COLD void explain_incomplete_type(const Type *type);
COLD void explain_const_variable(const Expr *wanted_constant);
