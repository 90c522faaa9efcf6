// -Warray-bounds, for constant indices. flow.c calls this for each lvalue that can be reached. By
// then a[i] has become *(a + bytes), so the index is worked back from the bytes.
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/warnings/warnings.h"

// The array that this pointer is the start of, if it is as long as its type says; or NULL. The last
// member of a struct is often allocated longer than it is declared.
static const Expr *array_of_true_length(const Expr *pointer) {
    const Expr *array = as_written(pointer);
    const Type *type = array->type;
    if (!is_array(type) || !type->size)
        return NULL;
    bool is_inner_member = array->kind == EXPR_MEMBER && array->member->next &&
                           array->operand->type->kind == TYPE_STRUCT;
    return array->kind == EXPR_SYMBOL || is_inner_member ? array : NULL;
}

// `element` is an EXPR_DEREFERENCE. An address may be taken one past the end.
static void check_index(const Expr *element, bool is_accessed, Location guard) {
    const Expr *sum = element->operand;
    const Expr *array = sum->kind == EXPR_ADD && sum->right->kind == EXPR_INTEGER
                            ? array_of_true_length(sum->left)
                            : NULL;
    if (!array)
        return;
    const Type *type = array->type;
    const Expr *offset = sum->right;
    int64_t index = (int64_t)offset->value.low / (int64_t)type->base->size;
    Location declaration =
        array->kind == EXPR_SYMBOL ? array->symbol->location : array->member->location;
    if ((uint64_t)index < type->length + !is_accessed || declaration < guard ||
        is_from_macro(offset->location))
        return;
    if (warning_in(WARNING_ARRAY_BOUNDS, offset->range, "index %ld is outside the bounds of %s",
                   index, quote_type(type)))
        note_at(declaration, "the indices of this array go from 0 to %lu", type->length - 1);
}

const Expr *enclosing_lvalue(const Expr *part) {
    if (part->kind != EXPR_DEREFERENCE)
        return part->kind == EXPR_MEMBER ? part->operand : NULL;
    const Expr *pointer = part->operand->kind == EXPR_ADD ? part->operand->left : part->operand;
    return is_array(as_written(pointer)->type) ? as_written(pointer) : NULL;
}

void check_indices(const Expr *lvalue, bool is_accessed, Location guard) {
    for (; lvalue; lvalue = enclosing_lvalue(lvalue))
        if (lvalue->kind == EXPR_DEREFERENCE)
            check_index(lvalue, is_accessed, guard);
}
