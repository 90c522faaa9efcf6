// Removes stores that nothing can read: those to a slot that is never read at all, and those that
// are followed on every path, before any possible reader, by another store to the same bytes or by
// the return that ends their slot.
//
// Needs: nothing. Preserves: the blocks and their edges.
#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/passes.h"

enum { MOST_STEPS = 40 };

static bool is_plain_store(const Instruction *instruction) {
    return is_store(instruction) && is_plain(instruction);
}

typedef struct Walk {
    Aliases *aliases;
    Value store;
    const Extent *extent;
    int steps_left;
} Walk;

// Whether it is so on every path from this instruction on. Past the definition
// of its base, the address would mean something else.
static bool is_overwritten(Walk *walk, Value value) {
    const IrFunction *function = walk->aliases->function;
    const Instruction *later;
    for (;; value = later->next) {
        later = ir_at(function, value);
        if (--walk->steps_left < 0 || value == walk->store || value == walk->extent->base ||
            !is_plain(later))
            return false;
        if (later->opcode == IR_RETURN)
            return walk->extent->object.kind == OBJECT_SLOT;
        if (ir_has(later, OP_READS | OP_WRITES) &&
            may_see_store(walk->aliases, later, walk->extent))
            return false;
        if (is_store(later) && !ir_is_padded(ir_accessed_type(function, later)) &&
            access_covers(function, later, walk->extent))
            return true;
        if (!later->next)
            break;
    }
    const Block *block = ir_block(function, later->block);
    for (uint32_t i = 0; i < block->successor_count; i++)
        if (!is_overwritten(walk, ir_block(function, block->successors[i])->first))
            return false;
    return later->opcode == IR_JUMP || later->opcode == IR_BRANCH;
}

bool remove_dead_stores(IrFunction *function, Arena *scratch) {
    if (!is_allowed(function, MAY_REMOVE_STORES))
        return false;
    Aliases aliases = {.function = function, .scratch = scratch};
    const uint32_t *readers = NULL;
    bool has_changed = false;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            if (!is_plain_store(ir_at(function, value)))
                continue;
            Extent extent = extent_of(&aliases, ir_at(function, value));
            SlotId slot =
                extent.object.kind == OBJECT_SLOT ? ir_at(function, extent.object.origin)->slot : 0;
            if (slot && extent.is_unshared && !readers)
                readers = count_slot_readers(function, scratch);
            if ((slot && extent.is_unshared && !readers[slot]) ||
                is_overwritten(&(Walk){&aliases, value, &extent, MOST_STEPS},
                               ir_at(function, value)->next)) {
                function->slots.items[slot].is_stale = true;
                ir_delete(function, value);
                has_changed = true;
            }
        }
    }
    return has_changed;
}
