// The value of a const object may be needed for a later static initialiser, when the tree that it
// was written in has gone. So a small one is copied to memory that lasts.
#include "cc1/sema/constants/constant.h"
#include "cc1/sema/declarations/initializer.h"
#include "cc1/sema/expressions/expression.h"

enum { MOST_REMEMBERED_ITEMS = 64 };

static Expr *copy_string(const StringLiteral *string, Type *element, Location location) {
    return new_string(arena_copy(unit.tree, string->bytes, string->size), string->size, element,
                      location);
}

// A small new expression with the same constant value.
static Expr *copy_constant(const Expr *value) {
    Location location = value->location;
    Constant constant;
    if (value->kind == EXPR_STRING)
        return copy_string(value->string, value->type->base, location);
    if (!evaluate_constant(value, &constant) || constant.kind == CONSTANT_LABEL ||
        constant.kind == CONSTANT_LABEL_DIFFERENCE)
        return error_expr(location);
    if (constant.kind == CONSTANT_NUMBER)
        return new_number(value_type(value), constant.value, location);
    Expr *base = constant.kind == CONSTANT_SYMBOL
                     ? new_variable(constant.symbol, location)
                     : copy_string(constant.string, CHAR_TYPE, location);
    return new_binary(EXPR_ADD, value_type(value), new_unary(EXPR_ADDRESS, value_type(value), base),
                      new_integer(PTRDIFF_TYPE, constant.value.low, location), location);
}

void remember_value(Symbol *symbol, Initializer *initializer) {
    if (!symbol->linkage) { // so it can be named only while its tree lives
        symbol->known_value = initializer;
        return;
    }
    if (initializer->count > MOST_REMEMBERED_ITEMS && !symbol->is_constexpr)
        return;
    Arena *tree = unit.tree;
    unit.tree = &unit.lasting;
    Initializer *copy = arena_copy(unit.tree, initializer, sizeof *initializer);
    copy->items =
        arena_copy(unit.tree, initializer->items, initializer->count * sizeof *copy->items);
    for (size_t i = 0; i < copy->count; i++)
        copy->items[i].value = copy_constant(copy->items[i].value);
    unit.tree = tree;
    symbol->known_value = copy;
}
