// __builtin_constant_p and __builtin_object_size. The simplifier answers them as soon as it knows
// the answer, which is often only after inlining. answer_queries gives up on the rest.
#include "cc1/opt/passes.h"
#include "cc1/opt/simplify/simplifier.h"

// The bits of __builtin_object_size's second argument. Unless the query has been told of a member,
// the size of that has only the whole object's for an upper bound, and no lower one.
enum { OF_MEMBER = 1, AT_LEAST = 2 };
enum { DEEPEST_CHOICE = 3, MOST_CHOICES = 4 };

static bool size_of_allocation(const IrFunction *function, Value call, uint64_t *size) {
    const IrSymbol *callee = direct_callee(function, ir_at(function, call));
    uint32_t count = ir_at(function, call)->operand_count - 1;
    if (!callee || !callee->is_library_function || count < 1 || count > 2 ||
        !string_equal(callee->name, count == 1 ? "malloc" : "calloc"))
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

static bool size_of_object(const IrFunction *function, Value base, uint64_t *size) {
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

static bool room_after(const IrFunction *function, Value address, int64_t offset, bool wants_least,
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
        if (!room_after(function, ir_operand(function, base, i), offset, wants_least, depth + 1,
                        &one))
            return false;
        *room = wants_least ? MIN(*room, one) : MAX(*room, one);
    }
    return true;
}

Value simplify_query(Simplifier *simplifier, Instruction query) {
    uint64_t room;
    if (query.opcode == IR_IS_CONSTANT) {
        Instruction subject = peek(simplifier, query.few[0]);
        bool is_literal =
            subject.opcode == IR_SYMBOL && subject.symbol->data && subject.symbol->data->is_string;
        return subject.opcode == IR_CONSTANT || is_literal ? make_constant(simplifier, IR_I32, 1)
                                                           : 0;
    }
    bool is_known =
        room_after(simplifier->function, query.few[0], 0, query.detail & AT_LEAST, 0, &room);
    if (query.detail & OF_MEMBER && query.size)
        return make_constant(simplifier, IR_I64, is_known ? MIN(room, query.size) : query.size);
    return is_known && query.detail != (AT_LEAST | OF_MEMBER)
               ? make_constant(simplifier, IR_I64, room)
               : 0;
}

// An address at an unknown place in an object has at most the whole of it ahead.
static uint64_t bound_on_size(const IrFunction *function, const Instruction *query) {
    uint64_t size;
    if (query->detail & AT_LEAST)
        return 0;
    Object object = object_of(function, ir_resolve(function, query->few[0]));
    return is_named(object) && size_of_object(function, object.origin, &size) ? size : UINT64_MAX;
}

bool answer_queries(IrFunction *function, Arena *scratch) {
    (void)scratch;
    bool has_changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *query = ir_at(function, value);
            if (query->opcode != IR_IS_CONSTANT && query->opcode != IR_OBJECT_SIZE)
                continue;
            uint64_t answer = query->opcode == IR_OBJECT_SIZE ? bound_on_size(function, query) : 0;
            ir_replace(function, value, ir_constant(function, query->type, answer));
            has_changed = true;
        }
    }
    return has_changed;
}
