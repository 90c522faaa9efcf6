// __builtin_object_size of an address that is written out, such as &record.name[2]. This needs no
// optimiser, and only here is it still known which member the address is in.
#include "cc1/sema/builtin.h"

enum { WANTS_MEMBER = 1, WANTS_MINIMUM = 2 };

static uint64_t bytes_left(uint64_t size, uint64_t offset) {
    return offset < size ? size - offset : 0;
}

// An array at the end of a struct is often used as if it were longer.
static bool has_firm_size(const Member *member) {
    return member->type->size && (member->next || !is_array(member->type));
}

// Of a whole object, or 0 if it is not known.
static uint64_t size_of_object(const Expr *object) {
    const Type *type = object->type;
    bool is_open =
        is_function(type) || is_void(type) || (is_record(type) && type->tag->has_flexible_member);
    return (object->kind == EXPR_SYMBOL || object->kind == EXPR_STRING) && !is_open ? type->size
                                                                                    : 0;
}

// The walk goes from the outside in. It is at a pointer's value, or else at the object that a
// pointer was made from; a pointer that is itself read from an object ends it.
bool find_object_size(const Expr *pointer, unsigned kind, uint64_t *size) {
    uint64_t offset = 0, left_in_member = UINT64_MAX;
    bool wants_member = kind & WANTS_MEMBER, is_at_object = false;
    if (wants_member && (kind & WANTS_MINIMUM))
        return false;
    for (const Expr *expr = pointer;;) {
        if (is_at_object && expr->kind == EXPR_MEMBER && !expr->member->offset_variable) {
            if (wants_member && has_firm_size(expr->member))
                left_in_member = bytes_left(expr->member->type->size, offset);
            wants_member = false;
            offset += expr->member->offset;
            expr = expr->operand;
        } else if (expr->kind == (is_at_object ? EXPR_DEREFERENCE : EXPR_ADDRESS)) {
            is_at_object = !is_at_object;
            expr = expr->operand;
        } else if (is_at_object) {
            *size = MIN(left_in_member, bytes_left(size_of_object(expr), offset));
            return size_of_object(expr);
        } else if (expr->kind == EXPR_CONVERT && is_pointer(expr->operand->type)) {
            expr = expr->operand;
        } else if (expr->kind == EXPR_ADD && expr->right->kind == EXPR_INTEGER) {
            offset += expr->right->value.low;
            expr = expr->left;
        } else {
            return false;
        }
    }
}

// A union's other members share its bytes, and an address outside the array is that of something
// else in the struct, as container_of makes.
uint64_t room_in_member(const Expr *pointer) {
    uint64_t offset = 0;
    for (const Expr *expr = pointer;;) {
        if (expr->kind == EXPR_CONVERT && is_pointer(expr->operand->type)) {
            expr = expr->operand;
        } else if (expr->kind == EXPR_ADD && expr->right->kind == EXPR_INTEGER) {
            offset += expr->right->value.low;
            expr = expr->left;
        } else if (expr->kind == EXPR_ADDRESS && expr->operand->kind == EXPR_DEREFERENCE) {
            expr = expr->operand->operand;
        } else if (expr->kind == EXPR_ADDRESS && expr->operand->kind == EXPR_MEMBER) {
            const Expr *object = expr->operand;
            bool is_closed = is_array(object->member->type) && has_firm_size(object->member) &&
                             object->operand->type->kind == TYPE_STRUCT;
            return is_closed ? bytes_left(object->member->type->size, offset) : 0;
        } else {
            return 0;
        }
    }
}
