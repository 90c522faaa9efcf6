// The order of the slots in a frame, and which of them share memory.
#include "cc1/x86/passes.h"

// A slot, with what decides its turn.
typedef struct Turn {
    SlotId id;
    bool is_buffer, may_share;
    uint32_t lifetime_start; // 0 unless it may share
} Turn;

static Turn turn_of(const IrFunction *function, SlotId id) {
    const Slot *slot = &function->slots.items[id];
    bool may_share = slot->lifetime_end && level_of(function) > OPTIMIZE_DEBUG;
    return (Turn){id, slot->is_buffer, may_share, may_share ? slot->lifetime_start : 0};
}

// Buffers come first, so that one which overflows meets the guard and not a variable. That also
// leaves the small slots near %rsp, where their offsets are short.
static int compare_turns(const void *a, const void *b) {
    const Turn *first = a, *second = b;
    if (first->is_buffer != second->is_buffer)
        return second->is_buffer - first->is_buffer;
    if (first->may_share != second->may_share)
        return first->may_share - second->may_share;
    if (first->lifetime_start != second->lifetime_start)
        return first->lifetime_start < second->lifetime_start ? -1 : 1;
    return first->id < second->id ? -1 : 1;
}

static size_t list_slots(const MachineFunction *function, Turn *order) {
    const IrFunction *ir = function->ir;
    size_t count = 0, first_sorted = function->guard_slot != 0;
    if (function->guard_slot)
        order[count++] = turn_of(ir, function->guard_slot);
    for (SlotId id = 1; id < ir->slots.count; id++)
        if (!ir->slots.items[id].is_dead && !ir->slots.items[id].is_parameter &&
            id != function->guard_slot)
            order[count++] = turn_of(ir, id);
    if (function->guard_slot || level_of(ir) != OPTIMIZE_NONE)
        qsort(order + first_sorted, count - first_sorted, sizeof *order, compare_turns);
    return count;
}

// Scopes nest, so the slots that are alive form a stack, and a new slot goes just below the last
// of them.
uint64_t stack_slots(MachineFunction *function, uint64_t top) {
    const IrFunction *ir = function->ir;
    const Slot *slots = ir->slots.items;
    FramePlace *places = function->places.items;
    Turn *order = ARENA_ARRAY(function->arena, Turn, ir->slots.count);
    SlotId *alive = ARENA_ARRAY(function->arena, SlotId, ir->slots.count);
    size_t count = list_slots(function, order), alive_count = 0;
    uint64_t deepest = top;
    for (const Turn *turn = order; turn < order + count; turn++) {
        const Slot *slot = &slots[turn->id];
        if (!turn->may_share || ir->calls_setjmp ||
            (alive_count && slots[alive[alive_count - 1]].is_buffer != slot->is_buffer)) {
            top = deepest;
            alive_count = 0;
        }
        while (alive_count && slots[alive[alive_count - 1]].lifetime_end < slot->lifetime_start)
            alive_count--;
        uint64_t depth = alive_count ? (uint64_t)-places[alive[alive_count - 1]].offset : top;
        depth = align_up(depth + MIN(slot->size, LARGEST_FRAME), MAX(slot->alignment, 1));
        places[turn->id].offset = -(int64_t)depth;
        deepest = MAX(deepest, depth);
        if (turn->may_share)
            alive[alive_count++] = turn->id;
        else
            top = deepest;
    }
    return deepest;
}
