// Warnings about names and values that nothing uses.
#include "cc1/sema/warnings/forms.h"
#include "cc1/sema/warnings/warnings.h"

// Any of these says that something other than the C code wants the symbol.
static bool is_wanted_anyway(const Symbol *symbol) {
    const AttributeSet wanted = ATTRIBUTE_BIT(ATTRIBUTE_UNUSED) | ATTRIBUTE_BIT(ATTRIBUTE_USED) |
                                ATTRIBUTE_BIT(ATTRIBUTE_CONSTRUCTOR) |
                                ATTRIBUTE_BIT(ATTRIBUTE_DESTRUCTOR) |
                                ATTRIBUTE_BIT(ATTRIBUTE_WEAKREF) | ATTRIBUTE_BIT(ATTRIBUTE_ALIAS);
    const Symbol *alias = symbol->type->alias;
    return (symbol->attributes & wanted) || (alias && symbol_has(alias, ATTRIBUTE_UNUSED)) ||
           is_error(symbol->type);
}

// The variable that an assignment to this only writes to, as s.a[i] does to s; or NULL.
Symbol *written_variable(const Expr *target) {
    for (const Expr *whole; target->kind != EXPR_SYMBOL; target = whole)
        if (!(whole = enclosing_object(target)))
            return NULL;
    return target->symbol;
}

void check_unused_local(const Symbol *symbol) {
    if (symbol->read_count || !symbol->name || is_wanted_anyway(symbol) ||
        has_reported_error_since(symbol->location))
        return;
    if (symbol->kind == SYMBOL_TYPEDEF) {
        if (!symbol->is_mentioned)
            warning_at(WARNING_UNUSED_LOCAL_TYPEDEFS, symbol->location, "unused typedef '%s'",
                       name_text(symbol->name));
        return;
    }
    const char *name = name_text(symbol->name),
               *what = symbol->is_parameter ? "parameter" : "variable";
    if (!symbol->is_mentioned)
        warning_at(symbol->is_parameter ? WARNING_UNUSED_PARAMETER : WARNING_UNUSED_VARIABLE,
                   symbol->location, "unused %s '%s'", what, name);
    else if (!(symbol->type->qualifiers & QUALIFIER_VOLATILE))
        warning_at(symbol->is_parameter ? WARNING_UNUSED_BUT_SET_PARAMETER
                                        : WARNING_UNUSED_BUT_SET_VARIABLE,
                   symbol->location, "the %s '%s' is set but never used", what, name);
}

// A header's constants are there for whoever wants them, so only level 2 reports those.
static bool is_judged_constant(const Symbol *symbol) {
    Warning warning = WARNING_UNUSED_CONST_VARIABLE;
    unsigned level = warning_level(warning, warning_was_named(warning) ? 2 : 1);
    return level == 2 || (level == 1 && !symbol->is_constexpr && is_in_main_file(symbol->location));
}

void check_unused_static(const Symbol *symbol) {
    const char *name = name_text(symbol->name);
    bool is_function = symbol->kind == SYMBOL_FUNCTION;
    if (is_function && !symbol->has_body && !symbol->details->target && symbol->is_used)
        warning_at(WARNING_CONSTRAINT, symbol->location,
                   "the static function '%s' is used but never defined", name);
    if (symbol->is_mentioned || symbol->is_used || is_wanted_anyway(symbol) ||
        has_reported_error_since(symbol->location))
        return;
    if (is_function && !symbol->is_inline)
        warning_at(WARNING_UNUSED_FUNCTION, symbol->location,
                   symbol->has_body ? "unused function '%s'"
                                    : "the static function '%s' is declared but never defined",
                   name);
    else if (!is_function && !(symbol->type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE)))
        warning_at(WARNING_UNUSED_VARIABLE, symbol->location, "unused variable '%s'", name);
    else if (!is_function && !(symbol->type->qualifiers & QUALIFIER_VOLATILE) &&
             is_judged_constant(symbol))
        warning_at(WARNING_UNUSED_CONST_VARIABLE, symbol->location, "unused constant '%s'", name);
}

void check_unused_value(const Expr *expr) {
    while (expr->kind == EXPR_COMMA)
        expr = expr->right;
    if (expr->kind == EXPR_ASSIGN || is_void(expr->type) || is_invalid(expr))
        return;
    const Symbol *function = called_function(expr);
    if (function && symbol_has(function, ATTRIBUTE_WARN_UNUSED_RESULT) && may_run())
        warning_in(WARNING_UNUSED_RESULT, expr->range, "the result of '%s' should not be ignored",
                   name_text(function->name));
    bool computes =
        expr_kind_is(expr->kind, CALCULATES | COMPARES) ||
        (expr->kind == EXPR_DEREFERENCE && !(expr->type->qualifiers & QUALIFIER_VOLATILE));
    if ((expr->has_effects && !computes) || expr->kind == EXPR_BUILTIN || unit.unevaluated ||
        !warning_is_enabled(WARNING_UNUSED_VALUE) || is_from_macro(expr->location))
        return;
    if (!warning_in(WARNING_UNUSED_VALUE, expr->range,
                    expr->has_effects ? "the value that this computes is not used"
                                      : "this expression has no effect"))
        return;
    if (expr->kind == EXPR_EQUAL && as_written(expr->left)->is_lvalue)
        note_at(expr->location, "to assign, write '='");
    else if (is_function(expr->type))
        note_in(expr->range, "to call the function, write '()' after it");
}
