// Warnings about the arguments of a call, from what is known of the function.
#include "cc1/sema/constants/constant.h"
#include "cc1/sema/warnings/forms.h"
#include "cc1/sema/warnings/warnings.h"

bool must_not_be_null(const Symbol *function, uint32_t index) {
    enum { BITS = 32 };
    return index < BITS && function->details->nonnull_parameters >> index & 1;
}

static bool is_null(const Expr *argument) {
    return is_pointer(argument->type) && argument->kind == EXPR_INTEGER && !argument->value.low;
}

static void check_null_arguments(const Symbol *function, Expr *const *arguments, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (is_null(arguments[i]) && may_run() &&
            (must_not_be_null(function, i) ||
             (function->builtin && i + 1 == function->details->format_index)))
            warning_in(WARNING_NONNULL, arguments[i]->range,
                       "argument %u of '%s' must not be a null pointer", i + 1,
                       name_text(function->name));
}

// Where the null pointer that ends the list must be, counted back from the end, from 1; or 0.
static unsigned sentinel_position(const Symbol *function) {
    const char *name = library_name(function);
    if (string_equal(name, "execl") || string_equal(name, "execlp"))
        return 1;
    return string_equal(name, "execle") ? 2 : function->details->sentinel_position;
}

static void check_sentinel(const Symbol *function, Expr *const *arguments, uint32_t count,
                           Range range) {
    unsigned position = sentinel_position(function);
    if (position &&
        (count < function->type->parameter_count + position ||
         !is_null(arguments[count - position])) &&
        warning_in(WARNING_FORMAT, range,
                   "the list of arguments of '%s' must end with a null pointer",
                   name_text(function->name)))
        note_in(range, "write '(char *)NULL'; a plain 0 is an 'int', which may be smaller");
}

void check_call(const Expr *call, const Symbol *function, Range range) {
    if (is_record(call->type))
        warning_in(WARNING_AGGREGATE_RETURN, range, "this call returns a whole struct or union");
    if (!function)
        return;
    if (function->builtin == BUILTIN_ALLOCA)
        warning_in(WARNING_ALLOCA, range,
                   "'alloca' is used; it cannot report that the stack is full");
    if (warning_is_enabled(WARNING_FFLUSH_INPUT))
        check_library_habits(call, function);
    if (warning_is_enabled(WARNING_NONNULL))
        check_null_arguments(function, call->arguments, call->argument_count);
    if (warning_is_enabled(WARNING_FORMAT) && function->type->is_variadic)
        check_sentinel(function, call->arguments, call->argument_count, range);
}

void check_absolute_value(const Symbol *function, const Expr *argument) {
    switch (function->builtin) {
    case BUILTIN_ABS:
    case BUILTIN_LABS:
    case BUILTIN_LLABS:
    case BUILTIN_IMAXABS:
    case BUILTIN_FABS:
    case BUILTIN_FABSF:
    case BUILTIN_FABSL: break;
    default: return;
    }
    const Type *given = argument->type, *taken = function->type->parameters[0];
    const char *problem = NULL;
    if (!is_real(given) || !may_run())
        return;
    if (is_integer(given) != is_integer(taken))
        problem =
            is_integer(given) ? "is meant for floating values" : "drops the fraction; use 'fabs'";
    else if (given->is_unsigned && !is_enum(given) && given->kind != TYPE_BOOL)
        problem = "is of no use, as the value is never negative";
    else if (given->size > taken->size)
        problem = "may cut the value short";
    if (problem)
        warning_in(WARNING_ABSOLUTE_VALUE, argument->range, "'%s' on a value of type %s %s",
                   name_text(function->name), quote_type(value_type(argument)), problem);
}

// As in strcmp(name, "too long") == 0. gcc sees it only when it optimises.
void check_string_comparison(const Expr *call) {
    const Symbol *function = called_function(call);
    if (!function || function->builtin != BUILTIN_STRCMP || !unit.settings->optimization ||
        !may_run())
        return;
    for (unsigned i = 0; i < 2; i++) {
        const Expr *array = as_written(call->arguments[i]);
        const char *text = constant_string(call->arguments[!i]);
        if (text && array->kind == EXPR_SYMBOL && is_array(array->type) && array->type->size &&
            !(array->type->qualifiers & QUALIFIER_CONST) && strlen(text) >= array->type->size)
            warning_in(WARNING_STRING_COMPARE, call->range,
                       "these strings are never equal: %s cannot hold %zu characters and a NUL",
                       quote_type(array->type), strlen(text));
    }
}

void check_last_parameter(const Function *function, const Expr *named) {
    const Symbol *last =
        function->parameter_count ? function->parameters[function->parameter_count - 1] : NULL;
    if (last && last->name && named->kind == EXPR_SYMBOL && named->symbol != last)
        warning_in(WARNING_VARARGS, named->range, "'va_start' needs the last named parameter, '%s'",
                   name_text(last->name));
}
