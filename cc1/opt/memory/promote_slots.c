// Turns a slot that is only loaded and stored whole into values: each load becomes what was last
// stored, and where paths with different stores meet, a phi.
//
// Those meetings are the iterated dominance frontier of the stores (Cytron and others). A phi is
// made there only when a load turns out to need it, so a variable that is used in one case of a
// large switch costs nothing at the switch's end.
//
// Needs: nothing. Preserves: the blocks and their edges.
#include "cc1/ir/dominators.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/passes.h"

// A ladder of gotos has frontiers whose sizes add up to the square of its own. Past this many
// entries for each block they are given up, and any block with several predecessors may have a phi.
enum { MOST_FRONTIER_ENTRIES = 32 };

typedef struct Variable {
    IrType type; // IR_VOID until an access is seen
    bool must_stay;
    uint32_t first_access, last_access;
} Variable;

typedef struct Link {
    uint32_t item, next;
} Link;

// What the variable in hand holds at a block's two ends.
typedef struct BlockState {
    SlotId variable; // the rest is stale unless this is the one in hand
    bool is_meeting;
    Value phi, stored;
} BlockState;

// From this place in the dominators' order on, the nearest block that defines the variable.
typedef struct Stretch {
    uint32_t place;
    BlockId definer;
} Stretch;

typedef struct Promoter {
    IrFunction *function;
    Arena *scratch;
    Dominators dominators;
    Variable *variables;
    VECTOR(Link) links;  // of all lists: accesses, and frontiers
    uint32_t *frontiers; // by BlockId
    bool meets_everywhere;
    BlockState *states;
    SlotId slot;        // the variable in hand
    uint32_t *definers; // the places of the blocks that store to it or are meetings
    uint32_t definer_count;
    Stretch *stretches;
    uint32_t stretch_count;
    BlockId *open; // a stack, first of enclosing definers and then of phis to fill
    uint32_t open_count;
} Promoter;

static uint32_t new_link(Promoter *promoter, uint32_t item, uint32_t next) {
    VECTOR_PUSH(promoter->links, (Link){item, next});
    return promoter->links.count - 1;
}

// ---- Finding the variables

static void note_use(Promoter *promoter, Value user, uint32_t index, Variable *variable) {
    const IrFunction *function = promoter->function;
    const Instruction *access = ir_at(function, user);
    bool is_access = (access->opcode == IR_LOAD || access->opcode == IR_STORE) && !index;
    IrType type = ir_accessed_type(function, access);
    if (!is_access || !is_plain(access) || type == IR_F80 ||
        (variable->type && variable->type != type)) {
        variable->must_stay = true;
        return;
    }
    uint32_t link = new_link(promoter, user, 0);
    *(variable->last_access ? &promoter->links.items[variable->last_access].next
                            : &variable->first_access) = link;
    variable->last_access = link;
    variable->type = type;
}

static void find_accesses(Promoter *promoter, SlotId first) {
    const IrFunction *function = promoter->function;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *user = ir_at(function, value);
            for (uint32_t i = 0; i < user->operand_count; i++) {
                const Instruction *operand = ir_at(function, ir_operands(user)[i]);
                if (operand->opcode == IR_SLOT && operand->slot >= first)
                    note_use(promoter, value, i, &promoter->variables[operand->slot]);
            }
        }
    }
}

static bool can_promote(const Promoter *promoter, SlotId id) {
    const Variable *variable = &promoter->variables[id];
    const Slot *slot = &promoter->function->slots.items[id];
    // The arguments of an always_inline function may have to be seen as constants.
    bool is_for_debugger = slot->name && level_of(promoter->function) <= OPTIMIZE_DEBUG &&
                           !promoter->function->always_inline;
    return variable->type && !variable->must_stay && !slot->is_parameter && !is_for_debugger;
}

// Adds a block to the frontiers of one of its predecessors and of that one's dominators. Only the
// iterated frontier matters, so in a loop it is enough to tell the header: that is already in the
// frontiers of the others, as their latest entry. So the lists are short however deep the nesting.
static void add_to_frontiers(Promoter *promoter, BlockId meeting, BlockId at) {
    const Dominators *dominators = &promoter->dominators;
    BlockId top = dominators->nodes[meeting].parent;
    while (dominators->nodes[at].place && at != top) {
        BlockId latest = promoter->links.items[promoter->frontiers[at]].item;
        if (latest == meeting)
            return;
        if (latest != at && dominates(dominators, latest, at)) {
            at = latest;
        } else {
            promoter->frontiers[at] = new_link(promoter, meeting, promoter->frontiers[at]);
            at = dominators->nodes[at].parent;
        }
    }
}

// A block's frontier is where its dominance ends: the successors of the blocks that it dominates,
// that it does not strictly dominate itself. Inner loops are dealt with first.
static void find_frontiers(Promoter *promoter) {
    const IrFunction *function = promoter->function;
    size_t count = function->blocks.count;
    promoter->dominators = find_dominators(function, promoter->scratch);
    promoter->frontiers = ARENA_ARRAY(promoter->scratch, uint32_t, count);
    promoter->states = ARENA_ARRAY(promoter->scratch, BlockState, count);
    promoter->definers = ARENA_ARRAY(promoter->scratch, uint32_t, count);
    promoter->stretches = ARENA_ARRAY(promoter->scratch, Stretch, 2 * count);
    promoter->open = ARENA_ARRAY(promoter->scratch, BlockId, count);
    size_t most_links = promoter->links.count + MOST_FRONTIER_ENTRIES * count;
    for (uint32_t place = promoter->dominators.count; place-- && !promoter->meets_everywhere;) {
        BlockId id = promoter->dominators.order[place];
        const Block *block = ir_block(function, id);
        for (uint32_t i = 0; i < block->predecessor_count; i++)
            add_to_frontiers(promoter, id, block->predecessors[i]);
        promoter->meets_everywhere = promoter->links.count > most_links;
    }
}

// ---- One variable

static BlockState *add_definer(Promoter *promoter, BlockId block) {
    BlockState *state = &promoter->states[block];
    if (state->variable != promoter->slot) {
        *state = (BlockState){.variable = promoter->slot};
        if (promoter->dominators.nodes[block].place)
            promoter->definers[promoter->definer_count++] = promoter->dominators.nodes[block].place;
    }
    return state;
}

static BlockId block_at(const Promoter *promoter, uint32_t place) {
    return promoter->dominators.order[place - 1];
}

// Removes the stores, and the loads that follow one in their own block. Tells whether any are left.
static bool promote_within_blocks(Promoter *promoter) {
    IrFunction *function = promoter->function;
    bool has_loads = false;
    for (uint32_t link = promoter->variables[promoter->slot].first_access; link;
         link = promoter->links.items[link].next) {
        Value access = promoter->links.items[link].item;
        const Instruction *instruction = ir_at(function, access);
        const BlockState *state = &promoter->states[instruction->block];
        if (instruction->opcode == IR_STORE) {
            add_definer(promoter, instruction->block)->stored = instruction->few[1];
            ir_delete(function, access);
        } else if (state->variable == promoter->slot &&
                   promoter->dominators.nodes[instruction->block].place) {
            ir_replace(function, access, state->stored);
        } else {
            has_loads = true;
        }
    }
    return has_loads;
}

static int compare_places(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

// Closes the subtrees that end at or before this place.
static void close_definers(Promoter *promoter, uint32_t place) {
    while (promoter->open_count) {
        const DominatorNode *node =
            &promoter->dominators.nodes[promoter->open[promoter->open_count - 1]];
        if (node->place + node->size > place)
            return;
        BlockId outer = --promoter->open_count ? promoter->open[promoter->open_count - 1] : 0;
        promoter->stretches[promoter->stretch_count++] = (Stretch){node->place + node->size, outer};
    }
}

// If the first block that stores to the variable comes before every load, as a declaration does,
// then only meetings below it matter. Returns that block, or else the function's first.
static BlockId find_scope(const Promoter *promoter) {
    const IrFunction *function = promoter->function;
    uint32_t first_place = promoter->dominators.count;
    for (uint32_t i = 0; i < promoter->definer_count; i++)
        first_place = MIN(first_place, promoter->definers[i]);
    BlockId scope = block_at(promoter, first_place);
    for (uint32_t link = promoter->variables[promoter->slot].first_access; link;
         link = promoter->links.items[link].next) {
        const Instruction *access = ir_at(function, promoter->links.items[link].item);
        if (access->opcode == IR_LOAD &&
            (access->block == scope || !dominates(&promoter->dominators, scope, access->block)))
            return function->first_block;
    }
    return scope;
}

static void add_meeting(Promoter *promoter, BlockId scope, BlockId block) {
    if (block != scope && dominates(&promoter->dominators, scope, block))
        add_definer(promoter, block)->is_meeting = true;
}

static void find_meetings(Promoter *promoter) {
    BlockId scope = find_scope(promoter);
    if (promoter->meets_everywhere) {
        FOR_EACH_BLOCK (block, promoter->function)
            if (ir_block(promoter->function, block)->predecessor_count > 1)
                add_meeting(promoter, scope, block);
        return;
    }
    for (uint32_t i = 0; i < promoter->definer_count; i++)
        for (uint32_t link = promoter->frontiers[block_at(promoter, promoter->definers[i])]; link;
             link = promoter->links.items[link].next)
            add_meeting(promoter, scope, promoter->links.items[link].item);
}

static void find_stretches(Promoter *promoter) {
    qsort(promoter->definers, promoter->definer_count, sizeof(uint32_t), compare_places);
    promoter->stretches[0] = (Stretch){0};
    promoter->stretch_count = 1;
    for (uint32_t i = 0; i < promoter->definer_count; i++) {
        uint32_t place = promoter->definers[i];
        close_definers(promoter, place);
        promoter->open[promoter->open_count++] = block_at(promoter, place);
        promoter->stretches[promoter->stretch_count++] =
            (Stretch){place, block_at(promoter, place)};
    }
    close_definers(promoter, UINT32_MAX);
}

static Value phi_of(Promoter *promoter, BlockId block) {
    BlockState *state = &promoter->states[block];
    if (!state->phi) {
        state->phi =
            ir_new_phi(promoter->function, block, promoter->variables[promoter->slot].type);
        promoter->open[promoter->open_count++] = block;
    }
    return state->phi;
}

static Value value_at_end(Promoter *promoter, BlockId block) {
    uint32_t place = promoter->dominators.nodes[block].place;
    uint32_t first = 0, end = promoter->stretch_count;
    while (end - first > 1) {
        uint32_t middle = first + (end - first) / 2;
        *(promoter->stretches[middle].place <= place ? &first : &end) = middle;
    }
    BlockId definer = promoter->stretches[first].definer;
    if (!definer)
        return ir_undefined(promoter->function, promoter->variables[promoter->slot].type);
    Value stored = promoter->states[definer].stored;
    return stored ? stored : phi_of(promoter, definer);
}

static Value value_at_start(Promoter *promoter, BlockId block) {
    const BlockState *state = &promoter->states[block];
    return state->variable == promoter->slot && state->is_meeting
               ? phi_of(promoter, block)
               : value_at_end(promoter, promoter->dominators.nodes[block].parent);
}

static void promote(Promoter *promoter, SlotId slot) {
    IrFunction *function = promoter->function;
    promoter->slot = slot;
    promoter->definer_count = 0;
    if (!promote_within_blocks(promoter))
        return;
    find_meetings(promoter);
    find_stretches(promoter);
    for (uint32_t link = promoter->variables[slot].first_access; link;
         link = promoter->links.items[link].next) {
        Value load = promoter->links.items[link].item;
        if (ir_opcode(function, load) == IR_LOAD)
            ir_replace(function, load, value_at_start(promoter, ir_at(function, load)->block));
    }
    while (promoter->open_count) {
        BlockId block = promoter->open[--promoter->open_count];
        for (uint32_t i = 0; i < ir_block(function, block)->predecessor_count; i++) {
            Value operand = value_at_end(promoter, ir_block(function, block)->predecessors[i]);
            ir_operands(ir_at(function, promoter->states[block].phi))[i] = operand;
        }
    }
}

bool promote_slots_from(IrFunction *function, Arena *scratch, SlotId first) {
    if (first >= function->slots.count)
        return false;
    Promoter promoter = {function, scratch,
                         .variables = ARENA_ARRAY(scratch, Variable, function->slots.count)};
    new_link(&promoter, 0, 0);
    find_accesses(&promoter, first);
    for (SlotId slot = first; slot < function->slots.count; slot++) {
        if (!can_promote(&promoter, slot))
            continue;
        if (!promoter.frontiers)
            find_frontiers(&promoter);
        promote(&promoter, slot);
    }
    VECTOR_FREE(promoter.links);
    return promoter.frontiers != NULL;
}

// After a longjmp, a register would hold what it held at the setjmp.
bool promote_slots(IrFunction *function, Arena *scratch) {
    return !function->calls_setjmp && promote_slots_from(function, scratch, 1);
}
