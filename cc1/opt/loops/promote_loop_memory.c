// Keeps a place in memory that a loop updates, such as `*total` or `state->count`, in a register
// while the loop runs. It is loaded once before. If nothing else in the loop may read it, and the
// loop is sure to store to it, then it is also stored only once, on the way out; otherwise the
// stores stay, since another thread may be using memory that this one would not have written.
//
// Something that may write there, as `out[n] = 0` may, need not forbid this if only some turns do
// it. The register is loaded again afterwards.
//
// Needs: invariant addresses hoisted, and no unreachable blocks.
#include "cc1/ir/notes.h"
#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/loops/loop_shape.h"
#include "cc1/opt/passes.h"

enum { MOST_ACCESSES = 64, MOST_BLOCKS = 64, MOST_EXITS = 4, MOST_RELOADS = 2 };

typedef struct Access {
    Value value;
    IrType type; // IR_VOID for anything but a plain load or store
    Extent extent;
} Access;

typedef struct LoopMemory {
    IrFunction *function;
    const Loops *loops;
    const NaturalLoop *loop;
    Aliases aliases;
    BlockId certain;
    Access accesses[MOST_ACCESSES];
    Edge exits[MOST_EXITS];
    unsigned access_count, exit_count;
} LoopMemory;

// A store to be made on leaving a loop. They wait, since making one may add a block.
typedef struct FinalStore {
    Edge exit;
    Value address;
    SlotId slot;
    IrType type;
} FinalStore;
typedef VECTOR(FinalStore) FinalStores;

static bool note_access(LoopMemory *memory, Value value) {
    const Instruction *instruction = ir_at(memory->function, value);
    if (!ir_has(instruction, OP_READS | OP_WRITES))
        return true;
    if (memory->access_count == MOST_ACCESSES)
        return false;
    Access *access = &memory->accesses[memory->access_count++];
    *access = (Access){.value = value};
    if ((instruction->opcode == IR_LOAD || instruction->opcode == IR_STORE) &&
        is_plain(instruction)) {
        access->type = ir_accessed_type(memory->function, instruction);
        access->extent = extent_of(&memory->aliases, instruction);
    }
    return true;
}

static bool survey_loop(LoopMemory *memory) {
    const NaturalLoop *loop = memory->loop;
    memory->access_count = memory->exit_count = 0;
    if (loop->end - loop->first > MOST_BLOCKS)
        return false;
    for (uint32_t place = loop->first; place < loop->end; place++) {
        BlockId id = memory->loops->order[place];
        const Block *block = ir_block(memory->function, id);
        FOR_EACH_INSTRUCTION (value, memory->function, id)
            if (!note_access(memory, value))
                return false;
        for (uint32_t i = 0; i < block->successor_count; i++)
            if (!loop_contains(memory->loops, loop, block->successors[i]) &&
                memory->exit_count++ < MOST_EXITS)
                memory->exits[memory->exit_count - 1] = (Edge){id, i};
    }
    memory->certain = last_certain_block(memory->function, memory->loops, loop);
    return true;
}

static bool is_same_place(const LoopMemory *memory, const Access *first, const Access *second) {
    return first->type == second->type && covers(memory->function, &first->extent, &second->extent);
}

// The extent of a store, with a tag that is right for every access to the same place.
static Extent place_of(const LoopMemory *memory, const Access *store) {
    Extent place = store->extent;
    for (unsigned i = 0; i < memory->access_count; i++)
        if (is_same_place(memory, store, &memory->accesses[i]))
            place.tag = meet_tags(place.tag, memory->accesses[i].extent.tag);
    return place;
}

// A store of another type may put the memory to a new use, which a delayed store would spoil. That
// cannot be if the place is always stored to again straight afterwards.
static bool may_replace(LoopMemory *memory, const Access *store, const Access *other,
                        const Extent *place) {
    const Instruction *instruction = ir_at(memory->function, other->value);
    return may_write(&memory->aliases, instruction, place) &&
           (other > store || instruction->block != ir_at(memory->function, store->value)->block);
}

// Whether the place may be loaded again after the instruction, and that would not be on every turn.
// A call may free the memory.
static bool can_reload_after(const LoopMemory *memory, const Instruction *writer,
                             const Extent *place) {
    BlockId latch = back_edge_of(memory->function, memory->loops, memory->loop).from;
    if (!latch || dominates(&memory->loops->dominators, writer->block, latch) ||
        loop_of(memory->loops, writer->block) != memory->loop ||
        optimizing_for_size(memory->function))
        return false;
    return (is_store(writer) && is_plain(writer)) ||
           (writer->opcode == IR_CALL && !writer->call->lands &&
            is_always_readable(memory->function, place));
}

typedef enum Promotion { PROMOTE_NOTHING, PROMOTE_LOADS, PROMOTE_ALL } Promotion;

// `writers` gets a bit for each access after which the place must be loaded again.
static Promotion choose_promotion(LoopMemory *memory, const Access *store, uint64_t *writers) {
    const IrFunction *function = memory->function;
    Extent place = place_of(memory, store);
    const Extent *extent = &place;
    bool is_readable = is_always_readable(function, extent), is_loaded = false, is_seen = false;
    bool is_writable = is_readable && extent->object.kind == OBJECT_SLOT && extent->is_unshared;
    unsigned reloads = *writers = 0;
    for (const Access *other = memory->accesses; other < memory->accesses + memory->access_count;
         other++) {
        const Instruction *instruction = ir_at(function, other->value);
        if (!is_same_place(memory, store, other)) {
            if (may_change_load(&memory->aliases, instruction, extent)) {
                if (!can_reload_after(memory, instruction, extent) || ++reloads > MOST_RELOADS)
                    return PROMOTE_NOTHING;
                *writers |= (uint64_t)1 << (other - memory->accesses);
            }
            is_seen |= !is_plain(instruction) ||
                       may_see_store(&memory->aliases, instruction, extent) ||
                       may_replace(memory, store, other, extent);
        } else if (dominates(&memory->loops->dominators, instruction->block, memory->certain)) {
            is_readable = true;
            is_writable |= instruction->opcode == IR_STORE;
        }
        is_loaded |= instruction->opcode == IR_LOAD && is_same_place(memory, store, other);
    }
    if (is_readable && is_writable && !is_seen && !reloads && memory->exit_count <= MOST_EXITS)
        return PROMOTE_ALL;
    return is_readable && is_loaded ? PROMOTE_LOADS : PROMOTE_NOTHING;
}

// A variable whose scope lies inside the loop may share its memory with another by the time that
// the loop ends. If the delayed store's own slot is known, that is kept apart. If not, as with a
// pointer that was aligned by hand, so is every slot that the loop may have written since.
static void keep_slots_apart(const LoopMemory *memory, Object stored) {
    IrFunction *function = memory->function;
    if (stored.kind == OBJECT_SLOT) {
        Slot *home = &function->slots.items[ir_at(function, stored.origin)->slot];
        home->lifetime_end = 0;
        home->is_stale = true;
    }
    if (is_named(stored) || stored.kind == OBJECT_PARAMETER)
        return;
    for (unsigned i = 0; i < memory->access_count; i++) {
        const Instruction *access = ir_at(function, memory->accesses[i].value);
        Object written = is_store(access) ? object_of(function, address_of(access)) : (Object){0};
        if (written.kind == OBJECT_SLOT)
            function->slots.items[ir_at(function, written.origin)->slot].lifetime_end = 0;
    }
}

typedef struct Choice {
    Access store;
    Promotion promotion;
    uint64_t writers;
} Choice;

static void promote(LoopMemory *memory, const Choice *choice, FinalStores *finals) {
    IrFunction *function = memory->function;
    Access store = choice->store;
    Promotion promotion = choice->promotion;
    SlotId slot = ir_new_slot(function, ir_size(store.type), ir_size(store.type));
    Value copy = ir_slot_address(function, slot);
    IrBuilder before = ir_before_terminator(function, preheader_of(memory->loops, memory->loop));
    Value address = build_offset(&before, store.extent.base, store.extent.offset);
    build_store(&before, copy, build_load(&before, store.type, address, 0), 0);
    for (Access *access = memory->accesses; access < memory->accesses + memory->access_count;
         access++) {
        if (choice->writers >> (access - memory->accesses) & 1) {
            IrBuilder after = ir_after(function, access->value);
            build_store(&after, copy, build_load(&after, store.type, address, 0), 0);
        }
        if (!is_same_place(memory, &store, access))
            continue;
        Instruction *instruction = ir_at(function, access->value);
        if (instruction->opcode == IR_LOAD || promotion == PROMOTE_ALL) {
            ir_operands(instruction)[0] = copy;
        } else {
            IrBuilder builder = ir_before(function, access->value);
            build_store(&builder, copy, stored_value_of(instruction), 0);
        }
    }
    if (promotion != PROMOTE_ALL)
        return;
    for (unsigned i = 0; i < memory->exit_count; i++)
        VECTOR_PUSH(*finals, (FinalStore){memory->exits[i], address, slot, store.type});
    keep_slots_apart(memory, store.extent.object);
}

// All are judged before any is promoted, while the loop's accesses are still those of the program.
static bool promote_in_loop(LoopMemory *memory, FinalStores *finals) {
    Choice chosen[MOST_COUNTED_REGISTERS];
    unsigned count = 0;
    for (unsigned i = 0; i < memory->access_count && count < target_costs->registers_for_memory;
         i++) {
        const Access *access = &memory->accesses[i];
        bool is_new = access->type && ir_lives_in_register(access->type) &&
                      ir_opcode(memory->function, access->value) == IR_STORE &&
                      !loop_contains(memory->loops, memory->loop,
                                     ir_at(memory->function, access->extent.base)->block);
        for (unsigned j = 0; is_new && j < count; j++)
            is_new = !is_same_place(memory, &chosen[j].store, access);
        if (is_new &&
            (chosen[count].promotion = choose_promotion(memory, access, &chosen[count].writers)))
            chosen[count++].store = *access;
    }
    for (unsigned i = 0; i < count; i++)
        promote(memory, &chosen[i], finals);
    return count;
}

static void store_on_leaving(IrFunction *function, FinalStore store) {
    BlockId block = ir_edge_target(function, store.exit);
    if (ir_block(function, block)->predecessor_count > 1)
        block = ir_split_edge(function, store.exit);
    IrBuilder builder = ir_at_start(function, block);
    Value value = build_load(&builder, store.type, ir_slot_address(function, store.slot), 0);
    build_store(&builder, store.address, value, 0);
    ir_note_late_work(function, value, ir_at(function, builder.before)->previous);
}

// Outer loops are tried first. The loops inside one that has changed are left alone.
bool promote_loop_memory(IrFunction *function, Arena *scratch) {
    Loops loops = prepare_loops(function, scratch);
    LoopMemory *memory = ARENA_NEW(scratch, LoopMemory);
    *memory = (LoopMemory){
        function, &loops,
        .aliases = {function, scratch, .slot_escapes = find_escapes(function, scratch)}};
    bool *is_done = ARENA_ARRAY(scratch, bool, loops.count);
    SlotId first_slot = function->slots.count;
    FinalStores finals = {0};
    for (uint32_t i = 1; i < loops.count; i++) {
        memory->loop = &loops.items[i];
        is_done[i] = is_done[memory->loop->parent] ||
                     (survey_loop(memory) && promote_in_loop(memory, &finals));
    }
    for (size_t i = 0; i < finals.count; i++)
        store_on_leaving(function, finals.items[i]);
    VECTOR_FREE(finals);
    return promote_slots_from(function, scratch, first_slot);
}
