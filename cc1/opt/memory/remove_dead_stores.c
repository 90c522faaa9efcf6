// Removes stores that nothing can read: those to a slot that is never read at all, and those that
// are followed, before any possible reader, by another store to the same bytes or by the return
// that ends their slot.
//
// Needs: nothing. Preserves: the blocks and their edges.
#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/passes.h"

enum { MOST_STEPS = 40 };

static bool is_plain_store(const Instruction *instruction) {
    return is_store(instruction) && is_plain(instruction);
}

static bool *find_read_slots(const IrFunction *function, Arena *scratch) {
    bool *is_read = ARENA_ARRAY(scratch, bool, function->slots.count);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *reader = ir_at(function, value);
            if (reader->opcode != IR_LOAD && reader->opcode != IR_COPY_MEMORY)
                continue;
            Object object =
                object_of(function, ir_operands(reader)[reader->opcode == IR_COPY_MEMORY]);
            if (object.kind == OBJECT_SLOT)
                is_read[ir_at(function, object.origin)->slot] = true;
        }
    }
    return is_read;
}

static bool is_overwritten(Aliases *aliases, Value store, const Extent *extent) {
    const IrFunction *function = aliases->function;
    const Instruction *later = ir_at(function, store);
    for (int step = 0; step < MOST_STEPS && later->next; step++) {
        later = ir_at(function, later->next);
        if (later->opcode == IR_RETURN)
            return extent->object.kind == OBJECT_SLOT;
        if (!is_plain(later) ||
            (ir_has(later, OP_READS | OP_WRITES) && may_see_store(aliases, later, extent)))
            return false;
        if (is_plain_store(later) && !ir_is_padded(ir_accessed_type(function, later))) {
            Extent written = extent_of(aliases, later);
            if (covers(function, &written, extent))
                return true;
        }
    }
    return false;
}

bool remove_dead_stores(IrFunction *function, Arena *scratch) {
    if (!is_allowed(function, MAY_REMOVE_STORES))
        return false;
    Aliases aliases = {.function = function, .scratch = scratch};
    const bool *is_read = NULL;
    bool has_changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            if (!is_plain_store(ir_at(function, value)))
                continue;
            Extent extent = extent_of(&aliases, ir_at(function, value));
            SlotId slot =
                extent.object.kind == OBJECT_SLOT ? ir_at(function, extent.object.origin)->slot : 0;
            if (slot && extent.is_unshared && !is_read)
                is_read = find_read_slots(function, scratch);
            if ((slot && extent.is_unshared && !is_read[slot]) ||
                is_overwritten(&aliases, value, &extent)) {
                function->slots.items[slot].is_stale = true;
                ir_delete(function, value);
                has_changed = true;
            }
        }
    }
    return has_changed;
}
