// Only constant offsets and pointer arithmetic are followed from an object's address. Any other use
// of it counts as an escape: a phi, a sum of integers, and even a comparison, which can tell the
// program that some integer is this address. So other pointers cannot reach the rest.
#include "cc1/opt/analysis/alias.h"

#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/analysis/promises.h"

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
    Object right = search_object(function, second, depth + 1);
    return is_pointer && is_named(right) && !leads_away(function, first, right, depth)
               ? right
               : unknown_object(sum, right);
}

static Object search_object(const IrFunction *function, Value address, int depth) {
    const Instruction *instruction = ir_at(function, address);
    switch (instruction->opcode) {
    case IR_SLOT: return (Object){OBJECT_SLOT, address};
    case IR_SYMBOL:
        return (Object){instruction->symbol->alias_of ? OBJECT_SHARED : OBJECT_SYMBOL, address};
    case IR_PARAMETER: return (Object){OBJECT_PARAMETER, address};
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
    for (uint32_t i = 0; i < ir_at(function, user)->operand_count; i++) {
        Value operand = ir_operand(function, user, i);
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

// ---- Extents

// A symbol must be looked at afresh too, since a pass may have put its address in a phi.
static bool is_unshared(Aliases *aliases, Object object) {
    const Instruction *origin = ir_at(aliases->function, object.origin);
    if (object.kind != OBJECT_SLOT &&
        !(object.kind == OBJECT_SYMBOL && origin->symbol->is_unshared))
        return false;
    if (!aliases->slot_escapes)
        aliases->slot_escapes = find_escapes(aliases->function, aliases->scratch);
    return object.kind == OBJECT_SLOT ? !aliases->slot_escapes[origin->slot]
                                      : origin->symbol->is_unshared;
}

Extent extent_at(Aliases *aliases, Value address, uint64_t size) {
    const IrFunction *function = aliases->function;
    Extent extent = {.size = size};
    extent.base = strip_offset(function, ir_resolve(function, address), &extent.offset);
    extent.object = object_of(function, extent.base);
    extent.is_unshared = is_unshared(aliases, extent.object);
    return extent;
}

Extent extent_of(Aliases *aliases, const Instruction *access) {
    IrType type = ir_accessed_type(aliases->function, access);
    Extent extent = extent_at(aliases, address_of(access), type ? ir_size(type) : access->size);
    if (ir_has_tag(access))
        extent.tag = access->tag;
    return extent;
}

static bool can_reach(Object pointer, const Extent *named) {
    if (pointer.kind == OBJECT_ANY)
        return true;
    return !named->is_unshared &&
           (pointer.kind != OBJECT_PARAMETER || named->object.kind == OBJECT_SYMBOL);
}

static bool may_share_object(const IrFunction *function, const Extent *first,
                             const Extent *second) {
    if (are_restricted(first->tag, second->tag))
        return false;
    if (!is_named(first->object))
        return !is_named(second->object) || can_reach(first->object, second);
    if (!is_named(second->object))
        return can_reach(second->object, first);
    return ir_same_value(function, first->object.origin, second->object.origin);
}

bool may_overlap(const IrFunction *function, const Extent *first, const Extent *second) {
    if (ir_same_value(function, first->base, second->base))
        return (uint64_t)second->offset - first->offset < first->size ||
               (uint64_t)first->offset - second->offset < second->size;
    return may_share_object(function, first, second);
}

static bool may_feed(const IrFunction *function, const Extent *stored, const Extent *loaded) {
    return may_overlap(function, stored, loaded) &&
           (ir_same_value(function, stored->base, loaded->base) ||
            !have_distinct_types(function, stored, loaded));
}

bool are_independent(Aliases *aliases, const Instruction *first, const Instruction *second) {
    const IrFunction *function = aliases->function;
    Extent one = extent_of(aliases, first), other = extent_of(aliases, second);
    if (ir_same_value(function, one.base, other.base))
        return false;
    return !may_share_object(function, &one, &other) ||
           (first->opcode == IR_LOAD && have_distinct_types(function, &one, &other));
}

bool covers(const IrFunction *function, const Extent *first, const Extent *second) {
    return ir_same_value(function, first->base, second->base) &&
           range_fits((uint64_t)second->offset - first->offset, second->size, first->size);
}

static bool is_beyond_calls(const Extent *extent) {
    return extent->object.kind == OBJECT_SLOT && extent->is_unshared;
}

static bool is_read_only(const IrFunction *function, const Extent *extent) {
    const Instruction *origin = ir_at(function, extent->object.origin);
    return extent->object.kind == OBJECT_SYMBOL &&
           (origin->symbol->is_constant || origin->symbol->is_unchanged);
}

static bool asm_touches_memory(const IrAsm *assembly) {
    for (uint32_t i = 0; i < assembly->operand_count; i++)
        if (assembly->operands[i].kind == ASM_MEMORY_INPUT ||
            assembly->operands[i].kind == ASM_MEMORY_OUTPUT)
            return true;
    return assembly->clobbers_memory || assembly->is_basic;
}

bool may_write(Aliases *aliases, const Instruction *instruction, const Extent *extent) {
    if (!writes_memory(instruction) || instruction->opcode == IR_PREFETCH ||
        is_read_only(aliases->function, extent))
        return false;
    if (is_store(instruction) && !(instruction->flags & IR_ATOMIC)) {
        Extent written = extent_of(aliases, instruction);
        return may_overlap(aliases->function, &written, extent);
    }
    if (instruction->opcode == IR_RESTRICT_BOUND)
        return heeds_bounds(extent->tag);
    return !is_beyond_calls(extent) &&
           (instruction->opcode != IR_ASM || asm_touches_memory(instruction->assembly));
}

bool may_change_load(Aliases *aliases, const Instruction *instruction, const Extent *loaded) {
    if (instruction->opcode != IR_STORE || !is_plain(instruction))
        return may_write(aliases, instruction, loaded);
    Extent stored = extent_of(aliases, instruction);
    return may_feed(aliases->function, &stored, loaded) && !is_read_only(aliases->function, loaded);
}

// An atomic operation lets other threads read what was written before it.
bool may_read(Aliases *aliases, const Instruction *instruction, const Extent *extent) {
    Extent read;
    if (instruction->flags & IR_ATOMIC)
        return !is_beyond_calls(extent);
    if (instruction->opcode == IR_RESTRICT_BOUND)
        return heeds_bounds(extent->tag);
    if (instruction->opcode == IR_LOAD)
        read = extent_of(aliases, instruction);
    else if (instruction->opcode == IR_COPY_MEMORY)
        read = extent_at(aliases, source_address_of(instruction), instruction->size);
    else
        return ir_has(instruction, OP_READS) && !is_beyond_calls(extent);
    return may_overlap(aliases->function, &read, extent);
}

bool may_see_store(Aliases *aliases, const Instruction *instruction, const Extent *stored) {
    if (instruction->opcode != IR_LOAD || !is_plain(instruction))
        return may_read(aliases, instruction, stored);
    Extent loaded = extent_of(aliases, instruction);
    return may_feed(aliases->function, stored, &loaded);
}

bool is_always_readable(const IrFunction *function, const Extent *extent) {
    const Instruction *base = ir_at(function, extent->base);
    if (base->opcode == IR_SLOT)
        return range_fits(extent->offset, extent->size, function->slots.items[base->slot].size);
    return base->opcode == IR_SYMBOL && base->symbol->linkage != LINK_WEAK &&
           !base->symbol->is_weak_reference &&
           range_fits(extent->offset, extent->size, base->symbol->size);
}
