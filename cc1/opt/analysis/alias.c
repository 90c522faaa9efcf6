// Stores are compared by their extents. Anything else that touches memory, such as a call, may
// reach all but the slots that do not escape.
#include "cc1/opt/analysis/alias.h"

#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/analysis/promises.h"

static bool is_private_memory(Aliases *aliases, Value call) {
    if (!aliases->is_private) {
        aliases->is_private = find_private_memory(aliases->function, aliases->scratch);
        aliases->value_count = aliases->function->instructions.count;
    }
    return call < aliases->value_count && aliases->is_private[call];
}

// A symbol must be looked at afresh too, since a pass may have put its address in a phi.
static bool is_unshared(Aliases *aliases, Object object) {
    const Instruction *origin = ir_at(aliases->function, object.origin);
    if (object.kind == OBJECT_FRESH)
        return is_private_memory(aliases, object.origin);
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

bool access_covers(const IrFunction *function, const Instruction *access, const Extent *extent) {
    IrType type = ir_accessed_type(function, access);
    Extent own = {.size = type ? ir_size(type) : access->size};
    own.base = strip_offset(function, ir_resolve(function, address_of(access)), &own.offset);
    return covers(function, &own, extent);
}

static bool is_beyond_calls(const Extent *extent) {
    return extent->object.kind == OBJECT_SLOT && extent->is_unshared;
}

static bool is_read_only(const IrFunction *function, const Extent *extent) {
    const Instruction *origin = ir_at(function, extent->object.origin);
    return extent->object.kind == OBJECT_SYMBOL &&
           (origin->symbol->is_constant || origin->symbol->is_unchanged);
}

static bool may_be_errno(const IrFunction *function, const Extent *extent) {
    if (extent->is_unshared || extent->object.kind == OBJECT_SLOT ||
        extent->object.kind == OBJECT_FRESH)
        return false;
    return !is_allowed(function, MAY_TRUST_TYPES) || extent->tag.kind <= ACCESS_BUFFER ||
           extent->tag.kind == ACCESS_INT32;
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
    if (sets_only_errno(aliases->function, instruction))
        return may_be_errno(aliases->function, extent);
    return !is_beyond_calls(extent) &&
           (instruction->opcode != IR_ASM || asm_touches_memory(instruction->assembly));
}

bool may_spoil(Aliases *aliases, const Instruction *writer, const Extent *loaded) {
    ObjectKind kind = loaded->object.kind;
    bool may_be_slot = kind == OBJECT_SLOT || kind == OBJECT_SHARED || kind == OBJECT_ANY;
    if (may_write(aliases, writer, loaded) || (may_be_slot && !is_store(writer)))
        return true;
    if (!may_be_slot)
        return false;
    Object written = extent_of(aliases, writer).object;
    if (written.kind == OBJECT_SLOT)
        return kind != OBJECT_SLOT ||
               !ir_same_value(aliases->function, written.origin, loaded->object.origin);
    return kind == OBJECT_SLOT && (written.kind == OBJECT_SHARED || written.kind == OBJECT_ANY);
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
        return ir_has(instruction, OP_READS) && !is_beyond_calls(extent) &&
               !is_constant_call(instruction) && !sets_only_errno(aliases->function, instruction);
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
