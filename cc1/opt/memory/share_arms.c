// What both arms of a branch do need be written only once. A load or a costly computation that
// begins both moves up before the branch, and a store that ends both moves down to where they meet:
//
//     if (x < 0)                      at = &out[i];
//         out[i] = -x;                if (x < 0) y = -x; else y = x * 2;
//     else                            *at = y;
//         out[i] = x * 2;
//
// The code is smaller, and arms that now only choose a number may lose their branch altogether, in
// convert_branches. A store is moved only for that reason, since it costs a copy otherwise.
//
// Needs: empty blocks bypassed, as tidy_blocks leaves them. Leaves: narrow phis.
#include "cc1/ir/notes.h"
#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/loops/loop_shape.h"
#include "cc1/opt/passes.h"

enum { LONGEST_ARM = 16, DEEPEST_TWINS = 4 }; // that are looked at

typedef struct Fork {
    IrFunction *function;
    Aliases aliases;
    BlockId block, arms[2];
} Fork;

// ---- Twins

// Whether two values, one in each arm, are pure computations of the same from above the branch.
static bool are_twins(const Fork *fork, Value first, Value second, int depth) {
    const IrFunction *function = fork->function;
    const Instruction *one = ir_at(function, first), *other = ir_at(function, second);
    if (one->block != fork->arms[0])
        return ir_same_value(function, first, second);
    if (other->block != fork->arms[1] || depth == DEEPEST_TWINS || one->opcode != other->opcode ||
        one->type != other->type || one->variant != other->variant ||
        one->integer != other->integer || !ir_has(one, OP_PURE))
        return false;
    for (uint32_t i = 0; i < one->operand_count; i++)
        if (!are_twins(fork, ir_operand(function, first, i), ir_operand(function, second, i),
                       depth + 1))
            return false;
    return true;
}

static bool have_twin_addresses(const Fork *fork, Value first, Value second) {
    const IrFunction *function = fork->function;
    return ir_accessed_type(function, ir_at(function, first)) ==
               ir_accessed_type(function, ir_at(function, second)) &&
           are_twins(fork, ir_operand(function, first, 0), ir_operand(function, second, 0), 0);
}

// Moves the first up before the branch, with the operands that it needs, to serve for both.
static void hoist_twins(const Fork *fork, Value first, Value second) {
    IrFunction *function = fork->function;
    if (ir_same_value(function, first, second))
        return;
    for (uint32_t i = 0; i < ir_at(function, first)->operand_count; i++)
        hoist_twins(fork, ir_operand(function, first, i), ir_operand(function, second, i));
    ir_at(function, first)->flags &= ir_at(function, second)->flags;
    if (ir_at(function, first)->block != fork->block)
        ir_move(function, first, fork->block, ir_block(function, fork->block)->last);
    if (ir_at(function, second)->block == fork->arms[1]) // or it has met another twin already
        ir_replace(function, second, first);
}

// ---- Moving up

// Anything cheaper may well become part of its user, or turn out to be needed only on a rare path.
static bool is_worth_moving(const Instruction *instruction) {
    return instruction->opcode == IR_MULTIPLY || ir_has(instruction, OP_MAY_TRAP) ||
           (ir_has(instruction, OP_BASIC) && !ir_is_integer(instruction->type));
}

static bool is_first_of_its_memory(Fork *fork, Value value) {
    const Instruction *at = ir_at(fork->function, value);
    if (at->opcode != IR_LOAD)
        return true;
    Extent extent = extent_of(&fork->aliases, at);
    while (at->previous) {
        at = ir_at(fork->function, at->previous);
        if (writes_memory(at) && may_change_load(&fork->aliases, at, &extent))
            return false;
    }
    return true;
}

// The instructions that are sure to run once the arm is entered. Returns how many.
static unsigned list_candidates(const IrFunction *function, BlockId arm, Value *candidates) {
    unsigned count = 0, steps = 0;
    FOR_EACH_INSTRUCTION (value, function, arm) {
        const Instruction *instruction = ir_at(function, value);
        if (++steps > LONGEST_ARM || may_not_finish(instruction) || instruction->opcode == IR_CALL)
            break;
        if (is_worth_moving(instruction))
            candidates[count++] = value;
    }
    return count;
}

static bool hoist_if_twins(Fork *fork, Value first, Value second) {
    Instruction *one = ir_at(fork->function, first), *other = ir_at(fork->function, second);
    if (one->opcode != other->opcode || one->block != fork->arms[0])
        return false;
    if (one->opcode == IR_LOAD) {
        if (!have_twin_addresses(fork, first, second) || !is_first_of_its_memory(fork, first) ||
            !is_first_of_its_memory(fork, second))
            return false;
        one->tag = meet_tags(one->tag, other->tag);
    } else if (!are_twins(fork, first, second, 0)) {
        return false;
    }
    hoist_twins(fork, first, second);
    return true;
}

static bool hoist_from_arms(Fork *fork) {
    Value ones[LONGEST_ARM], others[LONGEST_ARM];
    unsigned count = list_candidates(fork->function, fork->arms[0], ones);
    unsigned other_count = count ? list_candidates(fork->function, fork->arms[1], others) : 0;
    bool has_changed = false;
    for (unsigned i = 0; i < count; i++)
        for (unsigned j = 0; j < other_count; j++)
            has_changed |= hoist_if_twins(fork, ones[i], others[j]);
    return has_changed;
}

// A phi that chooses between twins is not needed.
static bool hoist_from_phis(const Fork *fork) {
    IrFunction *function = fork->function;
    const Edge exits[] = {{fork->arms[0], 0}, {fork->arms[1], 0}};
    bool has_changed = false;
    FOR_EACH_PHI (phi, function, ir_edge_target(function, exits[0])) {
        Value first = ir_operand(function, phi, ir_edge_arrival(function, exits[0]));
        Value second = ir_operand(function, phi, ir_edge_arrival(function, exits[1]));
        if (ir_at(function, first)->block == fork->arms[0] && are_twins(fork, first, second, 0)) {
            hoist_twins(fork, first, second);
            has_changed = true;
        }
    }
    return has_changed;
}

// ---- Moving down

enum { MOST_STORES = 3 };

// False unless the arm is short, has nothing but its stores and pure computations, and ends in a
// jump.
static bool list_stores(const IrFunction *function, BlockId arm, Value *stores, unsigned *count) {
    unsigned steps = *count = 0;
    FOR_EACH_INSTRUCTION (value, function, arm) {
        const Instruction *instruction = ir_at(function, value);
        if (++steps > LONGEST_ARM || !is_plain(instruction))
            return false;
        if (instruction->opcode == IR_STORE && *count < MOST_STORES)
            stores[(*count)++] = value;
        else if (!ir_has(instruction, OP_PURE))
            return instruction->opcode == IR_JUMP;
    }
    return false;
}

static void sink_stores(const Fork *fork, BlockId meeting, const Value stores[2]) {
    IrFunction *function = fork->function;
    hoist_twins(fork, ir_operand(function, stores[0], 0), ir_operand(function, stores[1], 0));
    Instruction store = *ir_at(function, stores[0]);
    Value phi = ir_new_phi(function, meeting, ir_accessed_type(function, &store));
    for (int i = 0; i < 2; i++)
        ir_operands(ir_at(function, phi))[ir_edge_arrival(function, (Edge){fork->arms[i], 0})] =
            ir_operand(function, stores[i], 1);
    IrBuilder builder = ir_at_start(function, meeting);
    builder.position = store.position;
    Value shared = build_store(&builder, ir_operand(function, stores[0], 0), phi, 0);
    ir_at(function, shared)->tag = meet_tags(store.tag, ir_at(function, stores[1])->tag);
    ir_note_late_work(function, shared, shared);
    for (int i = 0; i < 2; i++) {
        ir_forget_statements(function, stores[i], ir_block(function, fork->arms[i])->last);
        ir_delete(function, stores[i]);
    }
}

static bool join_arms(const Fork *fork) {
    IrFunction *function = fork->function;
    Value stores[2][MOST_STORES];
    unsigned count, other_count;
    if (!list_stores(function, fork->arms[0], stores[0], &count) ||
        !list_stores(function, fork->arms[1], stores[1], &other_count))
        return false;
    const Edge exits[] = {{fork->arms[0], 0}, {fork->arms[1], 0}};
    BlockId meeting = ir_edge_target(function, exits[0]);
    if (meeting != ir_edge_target(function, exits[1]))
        return false;
    bool has_changed = hoist_from_phis(fork);
    if (!count || count != other_count)
        return has_changed;
    for (unsigned i = 0; i < count; i++)
        if (!have_twin_addresses(fork, stores[0][i], stores[1][i]) ||
            !ir_lives_in_register(ir_accessed_type(function, ir_at(function, stores[0][i]))))
            return has_changed;
    if (ir_block(function, meeting)->predecessor_count > 2)
        meeting = gather_entries(function, exits, 2);
    while (count--)
        sink_stores(fork, meeting, (const Value[]){stores[0][count], stores[1][count]});
    return true;
}

// Going backwards, what has left an inner branch may go on to leave an outer one. A run-time check
// must be able to say which arm failed.
bool share_arms(IrFunction *function, Arena *scratch) {
    Fork fork = {function, .aliases = {.function = function, .scratch = scratch}};
    bool has_changed = false;
    if (function->settings->checks)
        return false;
    for (fork.block = function->last_block; fork.block;
         fork.block = ir_block(function, fork.block)->previous) {
        if (ir_terminator(function, fork.block)->opcode != IR_BRANCH)
            continue;
        memcpy(fork.arms, ir_block(function, fork.block)->successors, sizeof fork.arms);
        if (ir_block(function, fork.arms[0])->predecessor_count > 1 ||
            ir_block(function, fork.arms[1])->predecessor_count > 1)
            continue;
        has_changed |= hoist_from_arms(&fork);
        has_changed |= join_arms(&fork);
    }
    return has_changed;
}
