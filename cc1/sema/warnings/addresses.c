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
    if (address->kind == EXPR_CONVERT && is_pointer(address->type)) {
        const Symbol *symbol = addressed_symbol(address->operand);
        return symbol ? symbol->name : NULL;
    }
    const Symbol *symbol = addressed_symbol(address);
    if (address->kind != EXPR_ADDRESS || address->operand->kind != EXPR_MEMBER)
        return symbol ? symbol->name : NULL;
    bool is_pointed_to = outermost_object(address->operand)->kind == EXPR_DEREFERENCE;
    return symbol || is_pointed_to ? address->operand->member->name : NULL;
}

// As in p + 1 and &p[i], where *(p + 1) and p[i] were probably meant.
static void check_tested_sum(const Expr *pointer, Location location) {
    bool is_address = pointer->kind == EXPR_ADDRESS && !pointer->is_implicit &&
                      pointer->operand->kind == EXPR_DEREFERENCE;
    const Expr *sum = is_address ? pointer->operand->operand : pointer;
    if ((sum->kind == EXPR_ADD || sum->kind == EXPR_SUBTRACT) && is_pointer(sum->type) &&
        warning_is_enabled(WARNING_ADDRESS) && !is_number(sum->left) &&
        !(is_number(sum->right) && !sum->right->value.low) && sum->type->base->size &&
        settings_allow(unit.settings, MAY_ASSUME_NOT_NULL) && may_run() &&
        !is_in_expansion(location) && !involves_macro(pointer) &&
        warning_in(WARNING_ADDRESS, pointer->range, "a pointer with an offset is never null"))
        note_in(pointer->range, "to test what it points to, %s",
                is_address ? "remove the '&'" : "write '*(...)' around it");
}

void check_tested_address(const Expr *address) {
    const Name *name = warning_is_enabled(WARNING_ADDRESS) ? never_null(address) : NULL;
    if (!name)
        check_tested_sum(address, address->location);
    else if (!is_in_expansion(address->location) &&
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
    if (!name)
        check_tested_sum(pointer, location);
    else if (!is_in_expansion(location))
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

// The packed member that leaves the lvalue less aligned than is needed, or NULL.
static const Member *misaligning_member(const Expr *lvalue, uint32_t needed) {
    for (; lvalue; lvalue = enclosing_object(lvalue)) {
        const Member *member = lvalue->kind == EXPR_MEMBER ? lvalue->member : NULL;
        if (member && member->is_packed && member->name && member->type->alignment > 1 &&
            (lvalue->operand->type->alignment < needed || member->offset % needed))
            return member;
    }
    return NULL;
}

// A cast through `void *` is the usual way to say that it is meant.
void check_packed_address(const Expr *value, const Type *pointer) {
    if (!is_pointer(pointer) || !is_pointer(value->type) || !pointer->base->is_complete ||
        pointer->base->alignment <= 1 || !may_run())
        return;
    if (value->kind == EXPR_CONDITIONAL) {
        if (!is_number(value->condition)) {
            check_packed_address(value->then, pointer);
            check_packed_address(value->otherwise, pointer);
        }
        return;
    }
    if (value->kind == EXPR_CONVERT && value->type->canonical == pointer->canonical &&
        is_pointer(value->operand->type))
        value = value->operand;
    const Type *from = value->type->base;
    uint32_t needed = pointer->base->alignment;
    const Member *member =
        value->kind == EXPR_ADDRESS ? misaligning_member(value->operand, needed) : NULL;
    if (member)
        warning_in(WARNING_ADDRESS_OF_PACKED_MEMBER, value->range,
                   "'%s' is a packed member, so its address may not be aligned as %s needs",
                   name_text(member->name), quote_type(pointer));
    else if (value->kind == EXPR_SYMBOL && is_record(from) && from->tag->is_packed &&
             from->alignment < needed)
        warning_in(WARNING_ADDRESS_OF_PACKED_MEMBER, value->range,
                   "%s is packed, so its address may not be aligned as %s needs", quote_type(from),
                   quote_type(pointer));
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
