// Building expressions. Each function checks its operands against the rules of C, converts them,
// and returns a typed node or a folded constant. After an error it returns a node of the error
// type, and any function given such a node returns another without a word.
#pragma once

#include "cc1/sema/constants/arithmetic.h"
#include "cc1/sema/unit.h"

static inline bool is_invalid(const Expr *expr) {
    return is_error(expr->type);
}

static inline bool is_number(const Expr *expr) {
    return expr->kind == EXPR_INTEGER || expr->kind == EXPR_FLOATING;
}

// Of arithmetic types. A decimal one has no common type with a binary or a complex one.
static inline bool mixes_radixes(const Type *a, const Type *b) {
    return is_decimal(a) != is_decimal(b) && !is_integer(a) && !is_integer(b);
}

// There is no such type, though the usual conversions can lead to one.
static inline bool is_complex_bit_int(const Type *type) {
    return is_complex(type) && type->base->kind == TYPE_BIT_INT &&
           type->base->flavour == FLAVOUR_STANDARD;
}

// The type of the value, once an lvalue has been read.
static inline Type *value_type(const Expr *expr) {
    return expr->type->unqualified;
}

// node.c: plain constructors, which check nothing.

static inline Expr *new_expr(ExprKind kind, Type *type, Location location) {
    Expr *expr = NEW_IN_TREE(Expr);
    expr->kind = kind;
    expr->type = type;
    expr->location = location;
    expr->range = (Range){location, location + 1};
    return expr;
}

Expr *error_expr(Location location);
Expr *new_number(Type *type, Bits value, Location location);
Expr *new_integer(Type *type, int64_t value, Location location);
Expr *new_string(const char *bytes, uint64_t size, Type *element, Location location);
Expr *new_variable(Symbol *symbol, Location location);
Expr *new_unary(ExprKind kind, Type *type, Expr *operand);
Expr *new_binary(ExprKind kind, Type *type, Expr *left, Expr *right, Location location);
Expr *new_assignment(Expr *target, Expr *value, Location location);
Expr *new_sequence(Expr *first, Expr *then); // a comma; `first` may be NULL
Expr *new_builtin(BuiltinId builtin, Type *type, Expr **arguments, uint32_t count,
                  Location location);
Expr *copy_expr(const Expr *expr);

// A constant that was worked out from `source`, whose notes it inherits.
Expr *folded_from(const Expr *source, Type *type, Bits value);

// Like new_binary, but folds constants.
Expr *compute(ExprKind kind, Type *type, Expr *left, Expr *right, Location location);

// Assigns a value to a new hidden variable, adds that to `*setup`, and returns the variable.
Expr *save_value(Expr *value, Expr **setup);

Expr *size_of(const Type *type, Location location); // a constant, or the hidden variable

// The expression under any conversions that the user did not write.
const Expr *as_written(const Expr *expr);

// The struct or union at the bottom of a chain of members, as `a` is in a.b.c; else the expression.
const Expr *outermost_object(const Expr *expr);

// The bit-field whose value this is, or NULL.
const Member *bit_field_of(const Expr *expr);

bool is_null_pointer_constant(const Expr *expr);

// Whether an operand that is never evaluated may stand in an integer constant expression.
bool is_constant_in_form(const Expr *expr);

// convert.c

Expr *decay_or_check(Expr *expr);

// Decays an array or a function, and checks that there is a value to read.
static inline Expr *rvalue(Expr *expr) {
    const Type *type = expr->type;
    return is_scalar(type) && type->is_complete && !type->qualifiers ? expr : decay_or_check(expr);
}

Expr *convert(Expr *value, Type *type);
Type *promoted_type(const Expr *value);
Expr *promote(Expr *value);
Expr *promote_argument(Expr *value);
Type *common_type(Type *a, Type *b); // of two promoted arithmetic types
Expr *report_mixed_radixes(const Expr *left, const Expr *right, Location location);
Expr *to_condition(Expr *expr);
Expr *discard(Expr *expr); // for an expression whose value is not wanted
Expr *build_cast(Type *type, Expr *operand, Location location);

// False after reporting that `what` is not an integer constant expression.
bool require_integer_constant(Expr *expr, const char *what, Bits *value);

// assign.c

typedef enum PurposeKind { TO_ASSIGN, TO_INITIALIZE, TO_RETURN, TO_PASS } PurposeKind;

// Why a value is being converted, for messages.
typedef struct Purpose {
    PurposeKind kind;
    uint32_t argument;      // from 1
    const Symbol *function; // that is being called, if it has a name
} Purpose;

Expr *convert_as_if_assigned(Expr *value, Type *type, Purpose purpose);
// Converts a number to the member's type, with the warnings that its width calls for.
Expr *fit_to_bit_field(Expr *value, const Member *field);
bool require_modifiable(const Expr *target, const char *action);
Expr *build_assignment(Expr *target, Expr *value, Location location);
Expr *build_compound_assignment(ExprKind operation, Expr *target, Expr *value, Location location);
Expr *build_increment(ExprKind operation, Expr *target, bool is_postfix, Location location);

// operator.c

const char *operator_text(ExprKind kind);
Expr *build_unary_operator(ExprKind kind, Expr *operand,
                           Location location); // EXPR_ADD for unary plus
Expr *build_binary_operator(ExprKind kind, Expr *left, Expr *right, Location location);
Expr *build_arithmetic(ExprKind kind, Expr *left, Expr *right, Location location); // of two values
Expr *invalid_operands(ExprKind kind, const Expr *left, const Expr *right,
                       Location location); // reports them
Expr *build_comma(Expr *left, Expr *right, Location location);

// conditional.c

// `then` is NULL in GNU's a ?: b.
Expr *build_conditional(Expr *condition, Expr *then, Expr *otherwise, Location location);

// vector.c

Expr *build_vector_binary(ExprKind kind, Expr *left, Expr *right, Location location);
Expr *build_vector_conversion(Expr *vector, Type *type, Location location);
Expr *build_shuffle(Expr **arguments, uint32_t count, Location location);
Expr *build_shuffle_vector(Expr **arguments, uint32_t count, Location location);

// access.c

Expr *build_identifier(Name *name, Location location);
Expr *build_address(Expr *operand, Location location);
Expr *take_address(Expr *operand, Type *pointer); // unchecked
Expr *build_dereference(Expr *operand, Location location);
Expr *build_subscript(Expr *base, Expr *index, Location location);
Expr *build_member(Expr *base, Name *name, bool is_arrow, Location location);
Expr *build_complex_part(ExprKind kind, Expr *operand, Location location);

// `operand` is NULL for the forms that take a type.
Expr *build_sizeof(Type *type, Expr *operand, Location location);
Expr *build_alignof(Type *type, Expr *operand, bool is_preferred, Location location);

// call.c

// The arguments are in the tree's arena, and are converted in place.
Expr *build_call(Expr *callee, Expr **arguments, uint32_t count, Range range);
bool convert_arguments(const Type *function, const Symbol *symbol, Expr **arguments, uint32_t count,
                       Range range);
Symbol *called_function(const Expr *call); // NULL if it is called through a pointer

// Where pointers to `a` and `b` meet: before C23, const int[2] is no qualified version of int[2].
void note_array_qualifiers(const Type *a, const Type *b, Location location);

// ---- precision.c

// The type in which constants and operators of this type are computed.
Type *evaluation_type(Type *type);

// Whether -fexcess-precision=fast holds, so that a constant has only the precision of its type.
bool rounds_constants(void);

// An operand of an operator that has this type, rounded to it if the dialect wants that.
Expr *round_integer_operand(Expr *operand, Type *type);

// Gives `type` to a result that was computed in its evaluation type.
Expr *with_excess_precision(Expr *result, Type *type);

// A call with one provisional argument. NULL unless it is of fabs, and is not to round that.
Expr *build_unrounded_magnitude(const Symbol *function, Expr *operand, Range range);

// The value with all the precision that it was computed with.
static inline Expr *unrounded(Expr *value) {
    return UNLIKELY(value->is_provisional) ? value->operand : value;
}
