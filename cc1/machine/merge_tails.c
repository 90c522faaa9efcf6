// Cross-jumping. Where two blocks end in the same instructions and go on to the same places, one
// copy of those is enough, and the other block can jump to it:
//
//     one:  movl $1, %esi          one:     movl $1, %esi
//           movl %esi, (%rbx)               jmp shared
//           xorl %eax, %eax
//           jmp done               two:     movl $2, %esi
//     two:  movl $2, %esi          shared:  movl %esi, (%rbx)
//           movl %esi, (%rbx)               xorl %eax, %eax
//           xorl %eax, %eax        done:
//     done:
//
// Comparing each pair of blocks would be quadratic. Instead the blocks are read backwards into a
// tree, in which equal endings share a path from the root. The tree is made of the instructions
// themselves: a path goes on to the instruction's `previous`, or else forks, and only the forks are
// kept in a hash table. A block follows the tree as far as it can, and forks where it must.
//
// Shared code stands for several statements, so a debugger is told of no statement and no variable
// there. A call is shared only at -Os, since a backtrace could then name the wrong line.
#include "cc1/machine/passes.h"

// Sizes are rough numbers of bytes.
enum { JUMP_SIZE = 4, LEAST_SAVING = 2, LEAST_SAVING_FOR_A_JUMP = 6 };

// Outside loops, a block that runs on at most this share of the calls may take one more jump.
static const float SELDOM = 0.15F;

// An instruction of a block that keeps it.
typedef struct Place {
    MachineBlock *block;
    MachineInstruction *instruction;
} Place;

typedef struct Fork {
    const MachineInstruction *parent; // NULL at the root
    Place child;
} Fork;

// A block that will be split off the end of another. Until then it has only its `first`.
typedef struct Tail {
    MachineBlock *block;
    uint32_t length;
    struct Tail *longer;
} Tail;

typedef struct Member {
    MachineBlock *previous; // in the layout
    Tail *tails;
    uint32_t jumps; // that are taken from its last instruction to its successor
    bool is_read;
} Member;

typedef struct Merger {
    MachineFunction *function;
    Member *members; // by the block's index
    uint32_t member_count;
    Fork *forks;
    uint32_t fork_mask;
    bool is_for_size, has_changed;
} Merger;

// ---- The tree

static bool same_operand(const Operand *a, const Operand *b) {
    if (a->kind != b->kind || a->size != b->size || a->anchor != b->anchor ||
        a->real[BASE] != b->real[BASE] || a->real[INDEX] != b->real[INDEX] ||
        a->scale != b->scale || a->integer != b->integer)
        return false;
    if (a->kind == OPERAND_BLOCK)
        return a->block == b->block;
    if (a->kind == OPERAND_SPILLED || a->anchor == ANCHOR_SLOT)
        return a->slot == b->slot;
    return !has_symbol(a) || a->symbol == b->symbol;
}

static bool same_instruction(const MachineInstruction *a, const MachineInstruction *b) {
    if (a->opcode != b->opcode || a->condition != b->condition ||
        a->operand_count != b->operand_count || a->reads != b->reads || a->writes != b->writes ||
        a->spelling != b->spelling)
        return false;
    for (unsigned i = 0; i < a->operand_count; i++)
        if (!same_operand(&a->operands[i], &b->operands[i]))
            return false;
    return true;
}

static uint32_t hash_fork(const MachineInstruction *parent, const MachineInstruction *child) {
    uint64_t hash = (uintptr_t)parent + child->opcode;
    for (unsigned i = 0; i < child->operand_count; i++) {
        const Operand *operand = &child->operands[i];
        hash += operand->real[BASE] + ((uint64_t)operand->integer << 8);
        hash += operand->kind == OPERAND_BLOCK ? operand->block->index
                : has_symbol(operand)          ? (uintptr_t)operand->symbol
                : is_in_frame(operand)         ? operand->slot
                                               : 0;
        hash *= 0x9e3779b97f4a7c15;
    }
    return hash >> 32;
}

// Goes one step along the tree, to an instruction like `own`. If there is none, `own` becomes it.
static Place descend(Merger *merger, Place from, Place own) {
    const MachineInstruction *parent = from.instruction;
    if (parent && parent->previous && same_instruction(parent->previous, own.instruction))
        return (Place){from.block, parent->previous};
    for (uint32_t index = hash_fork(parent, own.instruction);; index++) {
        Fork *fork = &merger->forks[index & merger->fork_mask];
        if (!fork->child.block)
            *fork = (Fork){parent, own};
        if (fork->parent == parent && same_instruction(fork->child.instruction, own.instruction))
            return fork->child;
    }
}

// ---- What pays

static bool may_share(const Merger *merger, const MachineInstruction *instruction) {
    if (machine_has(instruction, CALLS) || is_tail_jump(instruction))
        return merger->is_for_size && !instruction->landing.lands;
    return instruction->opcode != MACHINE_ASM && !machine_has(instruction, MAY_FAIL | HAS_TABLE);
}

static unsigned rough_size(const MachineFunction *function, const MachineInstruction *instruction) {
    if (instruction->opcode == MACHINE_JUMP || instruction->opcode == MACHINE_UNREACHABLE)
        return 0;
    unsigned size = machine_has(instruction, RETURNS) ? 1 + epilogue_size(function) : 3;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        size += has_symbol(operand) || !fits_int8(operand->integer) ? 3
                : is_in_frame(operand)                              ? 2
                                       : operand->kind != OPERAND_REGISTER;
    }
    return size;
}

// Whether the block will reach the other without taking a jump.
static bool falls_into(const MachineBlock *block, const MachineBlock *next) {
    const MachineInstruction *jump = block->last, *branch = jump->previous;
    return jump->opcode == MACHINE_JUMP &&
           (jump->operands[0].block == next ||
            (branch && branch->opcode == MACHINE_BRANCH && branch->operands[0].block == next));
}

// A block that is left with only a jump is bypassed, so that jump is free unless something fell in.
static bool needs_jump(const Merger *merger, const MachineBlock *block,
                       const MachineInstruction *first) {
    const MachineBlock *previous = merger->members[block->index].previous;
    return first != block->first || !previous || block->label ||
           (falls_into(previous, block) && !falls_into(previous, block->next));
}

static bool pays(const Merger *merger, Place own, const MachineBlock *keeper, unsigned size) {
    int jumps = needs_jump(merger, own.block, own.instruction) -
                (int)merger->members[own.block->index].jumps;
    int saving = (int)size - jumps * JUMP_SIZE;
    if (merger->is_for_size || jumps + (int)merger->members[keeper->index].jumps <= 0)
        return saving >= LEAST_SAVING;
    return saving >= LEAST_SAVING_FOR_A_JUMP && !own.block->loop && own.block->frequency <= SELDOM;
}

// ---- Sharing

static MachineBlock *block_starting_at(Merger *merger, Place place, uint32_t length) {
    if (place.instruction == place.block->first)
        return place.block;
    Tail **link = &merger->members[place.block->index].tails;
    while (*link && (*link)->length < length)
        link = &(*link)->longer;
    if (*link && (*link)->length == length)
        return (*link)->block;
    Tail *tail = ARENA_NEW(merger->function->arena, Tail);
    *tail = (Tail){ARENA_NEW(merger->function->arena, MachineBlock), length, *link};
    *tail->block = (MachineBlock){place.instruction, .index = merger->function->block_count++,
                                  .loop = place.block->loop, .frequency = place.block->frequency};
    *link = tail;
    return tail->block;
}

// Ends the block with a jump in place of `first` and all that follows it.
static void cut(MachineFunction *function, MachineBlock *block, MachineInstruction *first,
                MachineBlock *target) {
    Operand operand = to_block(target);
    MachineInstruction *jump = machine_instruction(function, MACHINE_JUMP, 1, &operand);
    jump->position = first->position;
    jump->moment = machine_has(first, CALLS) || is_tail_jump(first) ? 0 : first->moment;
    block->last = first->previous;
    if (!block->last)
        block->first = NULL;
    first->previous = NULL;
    machine_insert(block, jump, NULL);
}

static void share(Merger *merger, Place own, Place kept, uint32_t length) {
    MachineBlock *target = block_starting_at(merger, kept, length);
    target->frequency += own.block->frequency;
    for (MachineInstruction *at = kept.instruction; at; at = at->next)
        at->moment = 0;
    cut(merger->function, own.block, own.instruction, target);
    merger->members[own.block->index].jumps = 1 + merger->members[kept.block->index].jumps;
    merger->has_changed = true;
}

// The flags are never live from one block to another.
static void read_block(Merger *merger, MachineBlock *block) {
    Member *member = &merger->members[block->index];
    if (member->is_read)
        return;
    member->is_read = true;
    for (MachineInstruction *at = block->last; at && machine_has(at, LEAVES); at = at->previous)
        if (!machine_has(at, HAS_TABLE))
            machine_visit_jump(at, bypass_jumps, NULL);
    member->jumps = block->last->opcode == MACHINE_JUMP && !falls_into(block, block->next);
    Place twin = {0}, best = {0}, own = {block, NULL};
    uint32_t length = 0, best_length = 0, size = 0, best_size = 0;
    bool flags_are_live = false;
    for (MachineInstruction *at = block->last; at && may_share(merger, at); at = at->previous) {
        twin = descend(merger, twin, (Place){block, at});
        if (twin.instruction == at)
            break;
        length++;
        size += rough_size(merger->function, at);
        flags_are_live = are_flags_live_before(at, flags_are_live);
        if (!flags_are_live) {
            best = twin;
            own.instruction = at;
            best_length = length;
            best_size = size;
        }
    }
    if (best_size && pays(merger, own, best.block, best_size))
        share(merger, own, best, best_length);
}

static void split_off_tails(Merger *merger, MachineBlock *block) {
    for (const Tail *tail = merger->members[block->index].tails; tail; tail = tail->longer) {
        tail->block->last = block->last;
        tail->block->next = block->next;
        block->next = tail->block;
        cut(merger->function, block, tail->block->first, tail->block);
    }
}

// Later blocks go first, so that equal successors have become one by the time that they are
// compared. But a block that falls into its successor is the best keeper, and goes before the
// others that lead there. The blocks that have no frame take no part.
bool merge_tails(MachineFunction *function) {
    if (is_for_debugging(function->ir) || !is_allowed(function->ir, MAY_SHARE_TAILS) ||
        function->ir->settings->checks || function->ir->calls_setjmp ||
        !function->first_block->next)
        return false;
    Merger merger = {function, ARENA_ARRAY(function->arena, Member, function->block_count),
                     function->block_count, .fork_mask = 1,
                     .is_for_size = level_of(function->ir) == OPTIMIZE_SIZE};
    MachineBlock *last = NULL;
    for (MachineBlock *block = function->late_prologue ? function->late_prologue
                                                       : function->first_block;
         block && !block->lacks_frame; last = block, block = block->next)
        merger.members[block->index].previous = last;
    while (merger.fork_mask < 2 * function->block_count)
        merger.fork_mask += merger.fork_mask + 1;
    merger.forks = ARENA_ARRAY(function->arena, Fork, merger.fork_mask + 1);
    for (MachineBlock *block = last; block; block = merger.members[block->index].previous) {
        const MachineBlock *target =
            block->last->opcode == MACHINE_JUMP ? block->last->operands[0].block : NULL;
        MachineBlock *keeper = target && target->index < merger.member_count
                                   ? merger.members[target->index].previous
                                   : NULL;
        if (keeper && falls_into(keeper, target))
            read_block(&merger, keeper);
        read_block(&merger, block);
    }
    for (MachineBlock *block = last; block; block = merger.members[block->index].previous)
        split_off_tails(&merger, block);
    return merger.has_changed;
}
