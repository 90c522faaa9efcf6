// The objects whose sizes are known are variables, and what malloc, calloc or alloca gives for a
// constant.
#include "cc1/opt/analysis/object_size.h"

#include "cc1/opt/analysis/addresses.h"

enum { DEEPEST_CHOICE = 3, MOST_CHOICES = 4 };

static bool size_of_allocation(const IrFunction *function, Value call, uint64_t *size) {
    const char *name = library_callee(function, ir_at(function, call));
    uint32_t count = ir_at(function, call)->operand_count - 1;
    if (!name || count < 1 || count > 2 || !string_equal(name, count == 1 ? "malloc" : "calloc"))
        return false;
    *size = 1;
    for (uint32_t i = 1; i <= count; i++) {
        int64_t factor;
        if (!ir_is_constant(function, ir_operand(function, call, i), &factor) ||
            __builtin_mul_overflow(*size, (uint64_t)factor, size))
            return false;
    }
    return true;
}

bool size_of_object(const IrFunction *function, Value base, uint64_t *size) {
    const Instruction *object = ir_at(function, base);
    int64_t asked;
    switch (object->opcode) {
    case IR_SLOT: *size = function->slots.items[object->slot].size; return true;
    case IR_SYMBOL: // one that is only declared may end in a flexible array
        *size = object->symbol->size;
        return *size && object->symbol->is_defined;
    case IR_CALL: return size_of_allocation(function, base, size);
    case IR_ALLOCATE:
        if (!ir_is_constant(function, ir_operand(function, base, 0), &asked))
            return false;
        *size = asked;
        return true;
    default: return false;
    }
}

static bool search_room(const IrFunction *function, Value address, int64_t offset, bool wants_least,
                        int depth, uint64_t *room) {
    Value base = strip_offset(function, address, &offset);
    const Instruction *choice = ir_at(function, base);
    if (size_of_object(function, base, room)) {
        *room = (uint64_t)offset <= *room ? *room - offset : 0;
        return true;
    }
    if ((choice->opcode != IR_PHI && choice->opcode != IR_SELECT) || depth == DEEPEST_CHOICE ||
        choice->operand_count > MOST_CHOICES)
        return false;
    *room = wants_least ? UINT64_MAX : 0;
    for (uint32_t i = choice->opcode == IR_SELECT; i < choice->operand_count; i++) {
        uint64_t one;
        if (!search_room(function, ir_operand(function, base, i), offset, wants_least, depth + 1,
                         &one))
            return false;
        *room = wants_least ? MIN(*room, one) : MAX(*room, one);
    }
    return true;
}

bool room_after(const IrFunction *function, Value address, unsigned kind, uint64_t *room) {
    return search_room(function, address, 0, kind & AT_LEAST, 0, room);
}
