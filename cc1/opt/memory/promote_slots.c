// Turning variables into values, which is known as SSA construction. Lowering gives each variable a
// slot in memory. If a slot is only loaded and stored whole, and its address goes nowhere else,
// then each load must give what was last stored. So it can be replaced by that value, and the
// stores can go.
//
// The difficulty is in "last", which may depend on the path taken. For `if (x < least) x = least;`
// followed by `return x + 1;`, with x in the slot $1:
//
//     before                                 after
//     b1:  store $1, %x                      b1:
//          %1 = load $1
//          %2 = compare less %1, %least           %2 = compare less %x, %least
//          branch %2 -> b2, b3                    branch %2 -> b2, b3
//     b2:  store $1, %least                  b2:
//          jump -> b3                             jump -> b3
//     b3:  %3 = load $1                      b3:  %3 = phi b1 %x, b2 %least
//          %4 = add %3, 1                         %4 = add %3, 1
//
// The first load follows a store in its own block, and simply becomes %x. Two stores reach the
// second, so b3 needs a phi, which picks a value by the edge that control came along.
//
// Which blocks are such meetings? One block dominates another if every path to the second passes
// through it. A store in b2 is certain to have happened only in the blocks that b2 dominates. The
// first blocks beyond those, here b3, are its dominance frontier: they can be reached both through
// b2 and round it. A phi is a new assignment itself, so the frontier of its block may need phis in
// turn. This is the method of Cytron and others, and for each variable it goes:
//
// 1. take_in_hand lists the blocks that store to it, and settles each load that follows a store in
//    its own block.
// 2. find_meetings adds their frontiers, and the frontiers of those. All these blocks are definers.
// 3. Any other block sees what the nearest definer that dominates it left. In the dominators' order
//    each block is followed by all that it dominates, so find_stretches can cut that order into
//    stretches with one definer each, and a binary search finds it.
// 4. find_needed_phis works back from the loads to the meetings that they see. So a variable that
//    is used in one case of a large switch costs nothing at the switch's end.
// 5. replace_accesses makes those phis, and removes the loads and stores.
//
// The phis can still be the square of the code. Where each of 2,000 variables is set and followed
// by a `goto fail`, every one needs a phi of 2,000 operands at that label. Such variables are
// better off in memory, since there are no registers for them anyway. So a variable whose own
// accesses do not pay for its meetings is put off, and those are promoted only if together they fit
// a budget.
//
// Needs: nothing. Preserves: the blocks and their edges.
#include "cc1/ir/dominators.h"
#include "cc1/ir/notes.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/passes.h"

// A ladder of gotos has frontiers whose sizes add up to the square of its own. Past this many
// entries for each block they are given up, and any block with several predecessors may have a phi.
enum { MOST_FRONTIER_ENTRIES = 32 };

// In operands of phis.
enum { ALLOWANCE_PER_ACCESS = 8, LEAST_BUDGET = 4096, BUDGET_PER_INSTRUCTION = 1 };

typedef struct Variable {
    IrType type; // IR_VOID until an access is seen
    bool must_stay;
    uint32_t first_access, last_access, access_count;
} Variable;

typedef struct Link {
    uint32_t item, next;
} Link;

// What the variable in hand holds at a block's two ends.
typedef struct BlockState {
    uint32_t turn; // the rest is stale unless this is the promoter's
    bool is_meeting, needs_phi;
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
    uint32_t turn;      // counts the times that one was taken in hand
    uint32_t *definers; // the places of the blocks that store to it or are meetings
    uint32_t definer_count;
    Stretch *stretches;
    uint32_t stretch_count;
    BlockId *open; // first a stack of enclosing definers, then a list of those that need a phi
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
    if (!is_access || !is_plain(access) || !ir_lives_in_register(type) ||
        (variable->type && variable->type != type)) {
        variable->must_stay = true;
        return;
    }
    uint32_t link = new_link(promoter, user, 0);
    *(variable->last_access ? &promoter->links.items[variable->last_access].next
                            : &variable->first_access) = link;
    variable->last_access = link;
    variable->access_count++;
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
    bool is_for_debugger = slot->name && level_of(promoter->function) == OPTIMIZE_NONE &&
                           !promoter->function->always_inline;
    return variable->type && !variable->must_stay && !slot->is_parameter && !slot->is_too_costly &&
           !is_for_debugger && !slot->is_pointed_to;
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
    if (state->turn != promoter->turn) {
        *state = (BlockState){.turn = promoter->turn};
        if (promoter->dominators.nodes[block].place)
            promoter->definers[promoter->definer_count++] = promoter->dominators.nodes[block].place;
    }
    return state;
}

static BlockId block_at(const Promoter *promoter, uint32_t place) {
    return promoter->dominators.order[place - 1];
}

// Removes the loads that follow a store in their own block. Tells whether any are left.
static bool take_in_hand(Promoter *promoter, SlotId slot) {
    IrFunction *function = promoter->function;
    promoter->slot = slot;
    promoter->turn++;
    promoter->definer_count = promoter->open_count = 0;
    bool has_loads = false;
    for (uint32_t link = promoter->variables[promoter->slot].first_access; link;
         link = promoter->links.items[link].next) {
        Value access = promoter->links.items[link].item;
        const Instruction *instruction = ir_at(function, access);
        const BlockState *state = &promoter->states[instruction->block];
        if (instruction->opcode == IR_STORE) {
            add_definer(promoter, instruction->block)->stored = stored_value_of(instruction);
        } else if (instruction->opcode != IR_LOAD) {
            continue; // an earlier turn removed it
        } else if (state->turn == promoter->turn &&
                   promoter->dominators.nodes[instruction->block].place) {
            ir_replace(function, access, state->stored);
        } else {
            has_loads = true;
        }
    }
    return has_loads;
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

// Returns what it may cost.
static uint32_t add_meeting(Promoter *promoter, BlockId scope, BlockId block) {
    if (block == scope || !dominates(&promoter->dominators, scope, block))
        return 0;
    BlockState *state = add_definer(promoter, block);
    bool is_new = !state->is_meeting;
    state->is_meeting = true;
    return is_new ? ir_block(promoter->function, block)->predecessor_count : 0;
}

// Gives up, returning false, once phis at all of them would have more operands than `most`.
static bool find_meetings(Promoter *promoter, uint64_t most) {
    BlockId scope = find_scope(promoter);
    uint64_t cost = 0;
    if (promoter->meets_everywhere) {
        for (BlockId block = promoter->function->first_block; block && cost <= most;
             block = ir_block(promoter->function, block)->next)
            if (ir_block(promoter->function, block)->predecessor_count > 1)
                cost += add_meeting(promoter, scope, block);
        return cost <= most;
    }
    for (uint32_t i = 0; i < promoter->definer_count && cost <= most; i++)
        for (uint32_t link = promoter->frontiers[block_at(promoter, promoter->definers[i])]; link;
             link = promoter->links.items[link].next)
            cost += add_meeting(promoter, scope, promoter->links.items[link].item);
    return cost <= most;
}

static void find_stretches(Promoter *promoter) {
    qsort(promoter->definers, promoter->definer_count, sizeof(uint32_t), compare_uint32s);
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

// Where a value comes from: the last store of a block, the phi of a meeting, or with no block
// nowhere.
typedef struct Source {
    BlockId block;
    bool is_phi;
} Source;

static Source source_at_end(const Promoter *promoter, BlockId block) {
    uint32_t place = promoter->dominators.nodes[block].place;
    uint32_t first = 0, end = promoter->stretch_count;
    while (end - first > 1) {
        uint32_t middle = first + (end - first) / 2;
        *(promoter->stretches[middle].place <= place ? &first : &end) = middle;
    }
    BlockId definer = promoter->stretches[first].definer;
    return (Source){definer, definer && !promoter->states[definer].stored};
}

static Source source_at_start(const Promoter *promoter, BlockId block) {
    const BlockState *state = &promoter->states[block];
    return state->turn == promoter->turn && state->is_meeting
               ? (Source){block, true}
               : source_at_end(promoter, promoter->dominators.nodes[block].parent);
}

static void need(Promoter *promoter, Source source) {
    if (!source.is_phi || promoter->states[source.block].needs_phi)
        return;
    promoter->states[source.block].needs_phi = true;
    promoter->open[promoter->open_count++] = source.block;
}

// Lists the meetings whose phis reach a load, and returns how many operands those have.
static uint64_t find_needed_phis(Promoter *promoter) {
    const IrFunction *function = promoter->function;
    find_stretches(promoter);
    for (uint32_t link = promoter->variables[promoter->slot].first_access; link;
         link = promoter->links.items[link].next) {
        const Instruction *access = ir_at(function, promoter->links.items[link].item);
        if (access->opcode == IR_LOAD)
            need(promoter, source_at_start(promoter, access->block));
    }
    uint64_t operand_count = 0;
    for (uint32_t i = 0; i < promoter->open_count; i++) {
        const Block *block = ir_block(function, promoter->open[i]);
        operand_count += block->predecessor_count;
        for (uint32_t k = 0; k < block->predecessor_count; k++)
            need(promoter, source_at_end(promoter, block->predecessors[k]));
    }
    return operand_count;
}

static Value value_from(const Promoter *promoter, Source source) {
    if (!source.block)
        return ir_undefined(promoter->function, promoter->variables[promoter->slot].type);
    const BlockState *state = &promoter->states[source.block];
    return source.is_phi ? state->phi : state->stored;
}

static void replace_accesses(Promoter *promoter) {
    IrFunction *function = promoter->function;
    const Variable *variable = &promoter->variables[promoter->slot];
    for (uint32_t i = 0; i < promoter->open_count; i++)
        promoter->states[promoter->open[i]].phi =
            ir_new_phi(function, promoter->open[i], variable->type);
    for (uint32_t i = 0; i < promoter->open_count; i++) {
        BlockId block = promoter->open[i];
        ir_note_phi(function, promoter->states[block].phi, promoter->slot);
        for (uint32_t k = 0; k < ir_block(function, block)->predecessor_count; k++) {
            BlockId predecessor = ir_block(function, block)->predecessors[k];
            Value operand = value_from(promoter, source_at_end(promoter, predecessor));
            ir_operands(ir_at(function, promoter->states[block].phi))[k] = operand;
        }
    }
    for (uint32_t link = variable->first_access; link; link = promoter->links.items[link].next) {
        Value access = promoter->links.items[link].item;
        BlockId block = ir_at(function, access)->block;
        if (ir_opcode(function, access) == IR_STORE) {
            ir_note_store(function, access, promoter->slot);
            ir_delete(function, access);
        } else if (ir_opcode(function, access) == IR_LOAD) {
            ir_replace(function, access, value_from(promoter, source_at_start(promoter, block)));
        }
    }
}

// False if its meetings might need more than `most` operands.
static bool promote(Promoter *promoter, SlotId slot, uint64_t most) {
    if (take_in_hand(promoter, slot)) {
        if (!find_meetings(promoter, most))
            return false;
        find_needed_phis(promoter);
    }
    replace_accesses(promoter);
    return true;
}

// ---- All of them

typedef VECTOR(SlotId) SlotIds;

static bool fit_budget(Promoter *promoter, const SlotIds *slots) {
    uint64_t budget =
        LEAST_BUDGET + BUDGET_PER_INSTRUCTION * promoter->function->instructions.count;
    if (slots->count * promoter->function->blocks.count <= budget)
        return true;
    uint64_t cost = 0;
    for (size_t i = 0; i < slots->count && cost <= budget; i++) {
        take_in_hand(promoter, slots->items[i]);
        find_meetings(promoter, UINT64_MAX);
        cost += find_needed_phis(promoter);
    }
    return cost <= budget;
}

bool promote_slots_from(IrFunction *function, Arena *scratch, SlotId first) {
    if (first >= function->slots.count)
        return false;
    Promoter promoter = {function, scratch,
                         .variables = ARENA_ARRAY(scratch, Variable, function->slots.count)};
    new_link(&promoter, 0, 0);
    find_accesses(&promoter, first);
    SlotIds put_off = {0};
    for (SlotId slot = first; slot < function->slots.count; slot++) {
        if (!can_promote(&promoter, slot))
            continue;
        if (!promoter.frontiers)
            find_frontiers(&promoter);
        if (!promote(&promoter, slot, ALLOWANCE_PER_ACCESS * promoter.variables[slot].access_count))
            VECTOR_PUSH(put_off, slot);
    }
    bool can_afford = fit_budget(&promoter, &put_off);
    for (size_t i = 0; i < put_off.count; i++) {
        if (can_afford)
            promote(&promoter, put_off.items[i], UINT64_MAX);
        else
            function->slots.items[put_off.items[i]].is_too_costly = true;
    }
    VECTOR_FREE(put_off);
    VECTOR_FREE(promoter.links);
    return promoter.frontiers != NULL;
}

// After a longjmp, a register would hold what it held at the setjmp.
bool promote_slots(IrFunction *function, Arena *scratch) {
    return !function->calls_setjmp && promote_slots_from(function, scratch, 1);
}
