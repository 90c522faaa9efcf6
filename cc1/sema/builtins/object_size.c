// __builtin_object_size of an address that is written out, such as &record.name[2]. This needs no
// optimiser, and only here is it still known which member the address is in.
#include "cc1/sema/builtins/builtin.h"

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

// Variables. Each local pointer remembers the most room that any value given to it has, which
// bounds it wherever it is used.

enum { ROOM_UNKNOWN = UINT16_MAX };

static bool is_local_pointer(const Expr *expr) {
    return expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_LOCAL &&
           is_pointer(expr->type);
}

void note_pointer_value(Symbol *variable, const Expr *value) {
    if (variable->kind != SYMBOL_LOCAL || variable->member_room == ROOM_UNKNOWN ||
        (value && value->kind == EXPR_INTEGER && !value->value.low))
        return;
    if (value && value->kind == EXPR_CONDITIONAL) {
        note_pointer_value(variable, value->then);
        note_pointer_value(variable, value->otherwise);
        return;
    }
    uint64_t room = value ? room_in_member(value, false) : 0;
    variable->member_room =
        room && room < ROOM_UNKNOWN ? MAX(variable->member_room, room) : ROOM_UNKNOWN;
}

// A step forwards leaves less room, so the bound still holds.
void note_pointer_change(const Expr *target, const Expr *change) {
    if (!is_local_pointer(target))
        return;
    bool steps_forwards = change && change->kind == EXPR_MODIFY && change->operation == EXPR_ADD &&
                          change->right->kind == EXPR_INTEGER && !change->right->value.high;
    if (!steps_forwards)
        note_pointer_value(target->symbol,
                           change && change->kind == EXPR_ASSIGN ? change->right : NULL);
}

static uint64_t room_of_variable(const Symbol *variable) {
    bool is_known = !variable->is_parameter && !variable->is_address_taken &&
                    !variable->details->assembler_name && variable->member_room != ROOM_UNKNOWN;
    return is_known ? variable->member_room : 0;
}

// Members.

// A union's other members share its bytes, so only an array in a struct is closed.
static uint64_t size_of_closed_array(const Expr *object) {
    bool is_closed = object->kind == EXPR_MEMBER && is_array(object->member->type) &&
                     has_firm_size(object->member) && object->operand->type->kind == TYPE_STRUCT;
    return is_closed ? object->member->type->size : 0;
}

// What is left of a pointer without its casts and sums.
typedef struct Origin {
    const Expr *pointer;
    uint64_t offset;
    bool has_variable_offset;
} Origin;

static Origin origin_of(const Expr *pointer) {
    for (Origin origin = {pointer, 0, false};;) {
        const Expr *expr = origin.pointer;
        if (expr->kind == EXPR_CONVERT && is_pointer(expr->operand->type)) {
            origin.pointer = expr->operand;
        } else if (expr->kind == EXPR_ADD && is_pointer(expr->type)) {
            if (expr->right->kind == EXPR_INTEGER)
                origin.offset += expr->right->value.low;
            else
                origin.has_variable_offset = true;
            origin.pointer = expr->left;
        } else if (expr->kind == EXPR_ADDRESS && expr->operand->kind == EXPR_DEREFERENCE) {
            origin.pointer = expr->operand->operand;
        } else {
            return origin;
        }
    }
}

// An address outside the array is that of something else in the struct, as container_of makes.
uint64_t room_in_member(const Expr *pointer, bool follows_variables) {
    Origin origin = origin_of(pointer);
    const Expr *start = origin.pointer;
    uint64_t room = 0;
    if (start->kind == EXPR_ADDRESS)
        room = size_of_closed_array(start->operand);
    else if (follows_variables && is_local_pointer(start))
        room = room_of_variable(start->symbol);
    return origin.has_variable_offset ? 0 : bytes_left(room, origin.offset);
}

const Expr *indexed_member(const Expr *pointer) {
    Origin origin = origin_of(pointer);
    const Expr *start = origin.pointer;
    return origin.has_variable_offset && start->kind == EXPR_ADDRESS &&
                   size_of_closed_array(start->operand)
               ? start
               : NULL;
}
