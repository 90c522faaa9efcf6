// Only constant offsets and pointer arithmetic are followed from an object's address. Any other use
// of it counts as an escape: a phi, a sum of integers, and even a comparison, which can tell the
// program that some integer is this address. So other pointers cannot reach the rest.
#include "cc1/opt/analysis/objects.h"

#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/effects.h"

enum { DEEPEST_SUM = 5 };

static Object search_object(const IrFunction *function, Value address, int depth);

// Whether the addend is a distance from the object. C does not allow `at + (new - old)` to lead out
// of it, but programs do that after realloc.
static bool leads_away(const IrFunction *function, Value addend, Object object, int depth) {
    addend = strip_offset(function, addend, &(int64_t){0});
    if (ir_opcode(function, addend) != IR_SUBTRACT)
        return false;
    Object start = search_object(function, ir_operand(function, addend, 1), depth + 1);
    return ir_same_value(function, start.origin, object.origin);
}

// What a distance is made of, before it is scaled or resized.
static Value unscaled(const IrFunction *function, Value distance) {
    for (int step = 0; step < DEEPEST_SUM; step++) {
        distance = strip_offset(function, distance, &(int64_t){0});
        const Instruction *instruction = ir_at(function, distance);
        if (!ir_has(instruction, OP_SHIFT) && !is_extension(instruction->opcode) &&
            instruction->opcode != IR_MULTIPLY && instruction->opcode != IR_TRUNCATE &&
            instruction->opcode != IR_DIVIDE)
            break;
        distance = ir_operand(function, distance, 0);
    }
    return distance;
}

// Which of a phi's two operands is the phi itself, moved along an array; or 2 if neither is.
static uint32_t stepped_operand(const IrFunction *function, Value phi) {
    uint32_t index = 0;
    for (; index < 2; index++) {
        Value next = strip_offset(function, ir_operand(function, phi, index), &(int64_t){0});
        const Instruction *sum = ir_at(function, next);
        if (next == phi ||
            (sum->opcode == IR_ADD && sum->flags & IR_POINTER &&
             ir_operand(function, next, 0) == phi &&
             ir_opcode(function, unscaled(function, ir_operand(function, next, 1))) != IR_SUBTRACT))
            break;
    }
    return index;
}

Value start_of_walk(const IrFunction *function, Value value) {
    const Instruction *phi = ir_at(function, value);
    uint32_t stepped =
        phi->opcode == IR_PHI && phi->operand_count == 2 ? stepped_operand(function, value) : 2;
    return stepped < 2 ? ir_operand(function, value, !stepped) : 0;
}

// Whether the addend is plainly an index: neither an address itself, nor the difference of two.
static bool is_index(const IrFunction *function, Value addend) {
    Value count = unscaled(function, addend);
    const Instruction *instruction = ir_at(function, count);
    if (instruction->opcode == IR_SUBTRACT && instruction->type == function->pointer_type)
        return false;
    return count != strip_offset(function, addend, &(int64_t){0}) ||
           ir_opcode(function, start_of_walk(function, count)) == IR_CONSTANT;
}

// An operand may lie in a named object, but the whole need not.
static Object unknown_object(Value address, Object operand) {
    return (Object){is_named(operand) || operand.kind == OBJECT_ANY ? OBJECT_ANY : OBJECT_SHARED,
                    address};
}

// Arithmetic on integers may carry an address from one object to any other whose address is known.
static Object search_sum(const IrFunction *function, Value sum, int depth) {
    const Instruction *instruction = ir_at(function, sum);
    Value first = ir_operand(function, sum, 0), second = ir_operand(function, sum, 1);
    Object left = search_object(function, first, depth + 1);
    if (ir_opcode(function, second) == IR_CONSTANT)
        return left;
    if (instruction->opcode == IR_SUBTRACT || left.kind == OBJECT_ANY)
        return unknown_object(sum, left);
    bool is_pointer = instruction->flags & IR_POINTER;
    if (is_named(left))
        return is_pointer && !leads_away(function, second, left, depth) ? left
                                                                        : unknown_object(sum, left);
    if (left.kind == OBJECT_PARAMETER && is_pointer && is_index(function, second))
        return left;
    Object right = search_object(function, second, depth + 1);
    return is_pointer && is_named(right) && !leads_away(function, first, right, depth)
               ? right
               : unknown_object(sum, right);
}

// A walk from a symbol that is defined elsewhere may be one through a section of the linker's.
static Object search_phi(const IrFunction *function, Value phi, int depth) {
    Value start = depth < DEEPEST_SUM ? start_of_walk(function, phi) : 0;
    Object object = start ? search_object(function, start, depth + 1) : (Object){0};
    bool is_known = object.kind == OBJECT_SYMBOL
                        ? ir_at(function, object.origin)->symbol->is_defined
                        : is_named(object) || object.kind == OBJECT_PARAMETER;
    return is_known ? object : (Object){OBJECT_SHARED, phi};
}

static Object search_object(const IrFunction *function, Value address, int depth) {
    const Instruction *instruction = ir_at(function, address);
    switch (instruction->opcode) {
    case IR_SLOT: return (Object){OBJECT_SLOT, address};
    case IR_SYMBOL:
        return (Object){instruction->symbol->alias_of ? OBJECT_SHARED : OBJECT_SYMBOL, address};
    case IR_PARAMETER: return (Object){OBJECT_PARAMETER, address};
    case IR_PHI: return search_phi(function, address, depth);
    case IR_CALL: {
        bool is_fresh = instruction->call->effects & EFFECT_FRESH_MEMORY;
        return (Object){is_fresh ? OBJECT_FRESH : OBJECT_SHARED, address};
    }
    case IR_ADD:
    case IR_SUBTRACT:
        return depth < DEEPEST_SUM ? search_sum(function, address, depth)
                                   : (Object){OBJECT_ANY, address};
    default: return (Object){OBJECT_SHARED, address};
    }
}

Object object_of(const IrFunction *function, Value address) {
    return search_object(function, address, 0);
}

// ---- Escapes

typedef enum AddressUse { USE_READS, USE_WRITES, USE_ESCAPES } AddressUse;

static AddressUse classify_use(const IrFunction *function, Value user, uint32_t index,
                               Object object) {
    const Instruction *instruction = ir_at(function, user);
    if (!is_plain(instruction))
        return USE_ESCAPES;
    switch (instruction->opcode) {
    case IR_LOAD:
    case IR_PREFETCH:
    case IR_CHECK_ACCESS:
    case IR_OBJECT_SIZE: return USE_READS;
    case IR_STORE: return index ? USE_ESCAPES : USE_WRITES;
    case IR_COPY_MEMORY:
    case IR_ZERO_MEMORY: return index ? USE_READS : USE_WRITES;
    case IR_ADD: return object_of(function, user).origin == object.origin ? USE_READS : USE_ESCAPES;
    default: return USE_ESCAPES;
    }
}

static void note_escapes(const IrFunction *function, Value user, bool *slot_escapes) {
    const Instruction *instruction = ir_at(function, user);
    if (instruction->opcode == IR_LOAD && is_plain(instruction)) // the commonest, and harmless
        return;
    const Value *operands = ir_operands(instruction);
    for (uint32_t i = 0, count = instruction->operand_count; i < count; i++) {
        Value operand = ir_resolve(function, operands[i]);
        Opcode opcode = ir_opcode(function, operand);
        if ((opcode != IR_SLOT && opcode != IR_SYMBOL && opcode != IR_ADD &&
             opcode != IR_SUBTRACT) ||
            ir_type_of(function, operand) != function->pointer_type)
            continue;
        Object object = object_of(function, operand);
        const Instruction *origin = ir_at(function, object.origin);
        if (object.kind == OBJECT_SLOT) {
            slot_escapes[origin->slot] |= classify_use(function, user, i, object) == USE_ESCAPES;
        } else if (object.kind == OBJECT_SYMBOL && origin->symbol->is_unshared) {
            AddressUse use = classify_use(function, user, i, object);
            origin->symbol->is_unshared = use != USE_ESCAPES;
            origin->symbol->is_unchanged &= use == USE_READS;
        }
    }
}

bool *find_escapes(const IrFunction *function, Arena *scratch) {
    bool *slot_escapes = ARENA_ARRAY(scratch, bool, function->slots.count);
    // A call may come back to a setjmp, and the code there may read any slot.
    memset(slot_escapes, function->calls_setjmp, function->slots.count);
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (value, function, block)
            note_escapes(function, value, slot_escapes);
    return slot_escapes;
}

uint32_t *count_slot_readers(const IrFunction *function, Arena *scratch) {
    uint32_t *counts = ARENA_ARRAY(scratch, uint32_t, function->slots.count);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *reader = ir_at(function, value);
            if (reader->opcode != IR_LOAD && reader->opcode != IR_COPY_MEMORY)
                continue;
            Object object =
                object_of(function, ir_operands(reader)[reader->opcode == IR_COPY_MEMORY]);
            if (object.kind == OBJECT_SLOT)
                counts[ir_at(function, object.origin)->slot]++;
        }
    }
    return counts;
}

// Allocated memory may also be tested for null, freed and returned.
static bool keeps_to_itself(const IrFunction *function, Value user, uint32_t index, Object object) {
    const Instruction *instruction = ir_at(function, user);
    const char *callee =
        instruction->opcode == IR_CALL ? library_callee(function, instruction) : NULL;
    return classify_use(function, user, index, object) != USE_ESCAPES ||
           instruction->opcode == IR_RETURN ||
           (instruction->opcode == IR_COMPARE &&
            ir_opcode(function, ir_operand(function, user, 1)) == IR_CONSTANT) ||
           (callee && string_equal(callee, "free"));
}

bool *find_private_memory(const IrFunction *function, Arena *scratch) {
    bool *is_private = ARENA_ARRAY(scratch, bool, function->instructions.count);
    memset(is_private, !function->calls_setjmp, function->instructions.count);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (user, function, block) {
            for (uint32_t i = 0; i < ir_at(function, user)->operand_count; i++) {
                Value operand = ir_operand(function, user, i);
                Opcode opcode = ir_opcode(function, operand);
                Object object = opcode == IR_CALL || opcode == IR_ADD ? object_of(function, operand)
                                                                      : (Object){0};
                if (object.kind == OBJECT_FRESH && !keeps_to_itself(function, user, i, object))
                    is_private[object.origin] = false;
            }
        }
    }
    return is_private;
}
