// The objects whose sizes are known are variables, and what alloca or a function with the attribute
// alloc_size gives for a constant.
#include "cc1/opt/analysis/object_size.h"

#include "cc1/opt/analysis/addresses.h"

enum { DEEPEST_CHOICE = 3, MOST_CHOICES = 4 };

bool calls_library(const IrFunction *function, Value call, const char *name, uint32_t count) {
    const Instruction *instruction = ir_at(function, call);
    if (instruction->opcode != IR_CALL || instruction->operand_count != count + 1)
        return false;
    const IrSymbol *callee = direct_callee(function, instruction);
    return callee && callee->is_library_function && string_equal(callee->name, name);
}

// The library's functions need no attribute.
Factors allocation_factors(const IrFunction *function, Value call) {
    static const struct {
        char name[16];
        uint32_t argument_count;
        Factors factors;
    } allocators[] = {{"malloc", 1, {1, 0}},
                      {"calloc", 2, {1, 2}},
                      {"realloc", 2, {2, 0}},
                      {"aligned_alloc", 2, {2, 0}}};
    const Instruction *instruction = ir_at(function, call);
    if (instruction->opcode == IR_CALL && instruction->call->size_operands[0])
        return (Factors){instruction->call->size_operands[0], instruction->call->size_operands[1]};
    for (size_t i = 0; i < COUNT_OF(allocators); i++)
        if (calls_library(function, call, allocators[i].name, allocators[i].argument_count))
            return allocators[i].factors;
    return (Factors){0};
}

static bool size_of_allocation(const IrFunction *function, Value call, uint64_t *size) {
    Factors factors = allocation_factors(function, call);
    int64_t first, second = 1;
    return factors.first &&
           ir_is_constant(function, ir_operand(function, call, factors.first), &first) &&
           (!factors.second ||
            ir_is_constant(function, ir_operand(function, call, factors.second), &second)) &&
           first >= 0 && second >= 0 && !__builtin_mul_overflow(first, second, size);
}

bool size_of_object(const IrFunction *function, Value base, uint64_t *size) {
    const Instruction *object = ir_at(function, base);
    int64_t asked;
    switch (object->opcode) {
    case IR_SLOT: *size = function->slots.items[object->slot].size; return true;
    case IR_SYMBOL:
        *size = object->symbol->size;
        return *size && (object->symbol->is_defined || object->symbol->is_declared_whole);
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
    if (choice->opcode == IR_MEMBER && depth < DEEPEST_CHOICE)
        return search_room(function, ir_operand(function, base, 0), offset, wants_least, depth + 1,
                           room);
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

bool room_after(const IrFunction *function, Value address, bool wants_least, uint64_t *room) {
    return search_room(function, address, 0, wants_least, 0, room);
}
