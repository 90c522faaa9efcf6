// Warnings about pointers: tests that cannot fail, comparisons of addresses where the contents
// were meant, and addresses that may not be aligned.
#include "cc1/sema/statements/jump.h"
#include "cc1/sema/warnings/forms.h"
#include "cc1/sema/warnings/warnings.h"

// The variable or function whose address this is, or is inside of. A weak one may be at null.
static const Symbol *addressed_symbol(const Expr *address) {
    if (address->kind != EXPR_ADDRESS)
        return NULL;
    const Expr *object = outermost_object(address->operand);
    if (object->kind == EXPR_DEREFERENCE && object->operand->kind == EXPR_ADD &&
        object->operand->left->is_implicit)
        return addressed_symbol(object->operand->left);
    if (object->kind != EXPR_SYMBOL || !object->symbol->name ||
        symbol_has(object->symbol, ATTRIBUTE_WEAK) || symbol_has(object->symbol, ATTRIBUTE_WEAKREF))
        return NULL;
    return object->symbol;
}

// The name to blame if the address cannot be null, or else NULL.
static const Name *never_null(const Expr *address) {
    const Symbol *symbol = addressed_symbol(address);
    if (address->kind != EXPR_ADDRESS || address->operand->kind != EXPR_MEMBER)
        return symbol ? symbol->name : NULL;
    bool is_pointed_to = outermost_object(address->operand)->kind == EXPR_DEREFERENCE;
    return symbol || is_pointed_to ? address->operand->member->name : NULL;
}

void check_tested_address(const Expr *address) {
    const Name *name = warning_is_enabled(WARNING_ADDRESS) ? never_null(address) : NULL;
    if (name && !is_in_expansion(address->location) &&
        warning_in(WARNING_ADDRESS, address->range, "the address of '%s' is always true",
                   name_text(name)) &&
        is_function(address->operand->type) && address->is_implicit)
        note_in(address->range, "to call the function, write '()' after it");
}

// Only the end of the function tells whether the parameter keeps the value that was passed.
void note_null_test(const Expr *pointer) {
    if (warning_is_enabled(WARNING_NONNULL_COMPARE) && pointer->kind == EXPR_SYMBOL &&
        pointer->symbol->is_parameter && is_pointer(pointer->type) && unit.function &&
        unit.function->tree.symbol->details->nonnull_parameters && may_run())
        edit_details(pointer->symbol)->null_test = pointer->location;
}

// The caller has promised that it is not null, so the test can only go one way.
void check_null_test(const Symbol *function, const Symbol *parameter, uint32_t index) {
    if (parameter->details->null_test && must_not_be_null(function, index) &&
        !parameter->changed_at && !parameter->is_address_taken && !function->is_inline)
        warning_at(WARNING_NONNULL_COMPARE, parameter->details->null_test,
                   "'%s' is declared 'nonnull', so testing it for null is pointless",
                   name_text(parameter->name));
}

static void check_null_comparison(ExprKind kind, const Expr *pointer, const Expr *null,
                                  Location location) {
    if (!expr_kind_is(kind, TESTS_EQUALITY)) {
        if (!warning_is_enabled(WARNING_PEDANTIC))
            warning_at(WARNING_EXTRA, location,
                       "'%s' compares a pointer with null; use '==' or '!='", operator_text(kind));
        return;
    }
    if (is_character_literal(null) &&
        warning_at(WARNING_POINTER_COMPARE, location, "this compares a pointer with a character"))
        note_in(pointer->range, "to test the character that it points to, write '*' before it");
    note_null_test(pointer);
    const Name *name = warning_is_enabled(WARNING_ADDRESS) ? never_null(pointer) : NULL;
    if (name && !is_in_expansion(location))
        warning_at(WARNING_ADDRESS, location, "the address of '%s' is never null", name_text(name));
}

void check_address_comparison(ExprKind kind, const Expr *left, const Expr *right,
                              Location location) {
    const Expr *a = as_written(left), *b = as_written(right);
    if (is_null_pointer_constant(right) && !is_number(left)) {
        check_null_comparison(kind, left, right, location);
    } else if (is_null_pointer_constant(left) && !is_number(right)) {
        check_null_comparison(kind, right, left, location);
    } else if (a->kind == EXPR_STRING || b->kind == EXPR_STRING) {
        if (!is_number(left) && !is_number(right) && is_pointer(left->type) &&
            is_pointer(right->type) && warning_is_enabled(WARNING_ADDRESS) &&
            !is_from_macro(location) &&
            warning_at(WARNING_ADDRESS, location,
                       "comparison with a string literal compares addresses"))
            note_at(location, "to compare the characters, use strcmp");
    } else if (is_array(a->type) && is_array(b->type)) {
        if (a->kind == EXPR_SYMBOL && b->kind == EXPR_SYMBOL &&
            warning_at(WARNING_ARRAY_COMPARE, location,
                       "this compares the addresses of two arrays"))
            note_at(location, "to compare their elements, use %s",
                    a->type->base->kind == TYPE_CHAR ? "strcmp or memcmp" : "memcmp or a loop");
    } else {
        check_self_comparison(kind, left, right, location);
    }
}

void check_packed_address(const Expr *address, const Type *pointer) {
    const Expr *member = address->operand;
    if (member->kind != EXPR_MEMBER || !is_pointer(pointer) || !member->member->is_packed ||
        !member->member->name || !pointer->base->is_complete || !may_run())
        return;
    uint32_t needed = pointer->base->alignment;
    if (member->operand->type->alignment < needed || member->member->offset % needed)
        warning_in(WARNING_ADDRESS_OF_PACKED_MEMBER, address->range,
                   "'%s' is a packed member, so its address may not be aligned as %s needs",
                   name_text(member->member->name), quote_type(pointer));
}

void check_returned_address(const Expr *value) {
    while (value->kind == EXPR_CONVERT || (value->kind == EXPR_ADD && is_pointer(value->type)))
        value = value->kind == EXPR_CONVERT ? value->operand : value->left;
    if (value->kind != EXPR_ADDRESS)
        return;
    const Expr *object = outermost_object(value->operand);
    if (object->kind == EXPR_DEREFERENCE)
        check_returned_address(object->operand);
    else if (object->kind == EXPR_SYMBOL && object->symbol->kind == SYMBOL_LOCAL &&
             object->symbol->name &&
             warning_in(WARNING_RETURN_LOCAL_ADDR, object->range,
                        "this returns the address of the local variable '%s'",
                        name_text(object->symbol->name)))
        note_at(object->symbol->location, "its storage ends when the function returns");
}

void check_subscript_type(const Expr *index) {
    if (index->type->kind == TYPE_CHAR && !is_enum(index->type) && !is_number(index) &&
        !bit_field_of(index) &&
        warning_in(WARNING_CHAR_SUBSCRIPTS, index->range,
                   "this index has type 'char', so it may be negative"))
        note_in(index->range, "to index by a character, cast it to 'unsigned char'");
}
