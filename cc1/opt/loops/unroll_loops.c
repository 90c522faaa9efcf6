// Writes out every turn of an innermost loop that has few turns and a small body. Its counter is a
// constant in each copy, so an array that it indexed can often be split into values.
//
// A loop that may do better as one of vectors is spared at first. unroll_remaining_loops comes back
// to it afterwards, and to the short loops that the vectoriser has made.
//
// Needs: rotated loops, and no unreachable blocks.
#include "cc1/ir/fold.h"
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/analysis/conditions.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/branches/duplicate.h"
#include "cc1/opt/loops/loop_shape.h"
#include "cc1/opt/passes.h"

enum {
    MOST_TURNS = 16,
    FEWEST_SPARED_TURNS = 8,
    LARGEST_UNROLLED = 160, // twice that if it frees a local array, and twice again at -O3
    MOST_BLOCKS = 24,
    COUNTING_SIZE = 3,
};

// 0 if the number is unknown or too large.
static unsigned count_turns(const IrFunction *function, Edge back) {
    if (!back.from || ir_terminator(function, back.from)->opcode != IR_BRANCH)
        return 0;
    Test goes_on = test_of_edge(function, back);
    Counter counter;
    int64_t start, offset = 0;
    if (goes_on.right || !find_tested_counter(function, back, goes_on.left, &counter, &offset) ||
        !ir_is_constant(function, counter.start, &start))
        return 0;
    Test turn = {.left = goes_on.left, .type = goes_on.type, .low = (uint64_t)start + offset};
    for (unsigned turns = 1; turns <= MOST_TURNS; turns++, turn.low += counter.step)
        if (follows_from(&turn, &goes_on) == NEVER)
            return turns;
    return 0;
}

typedef struct Body {
    unsigned size;
    bool calls, has_memory, indexes_slot, leaves_early;
} Body;

static Body survey_body(const IrFunction *function, const Loops *loops, const NaturalLoop *loop) {
    Body body = {0};
    for (uint32_t place = loop->first; place < loop->end; place++) {
        BlockId block = loops->order[place];
        body.size += size_of_copy(function, block, 4 * LARGEST_UNROLLED);
        body.leaves_early |= place + 1 < loop->end && leaves_loop(function, loops, loop, block);
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *instruction = ir_at(function, value);
            body.calls |= instruction->opcode == IR_CALL;
            if (instruction->opcode != IR_LOAD && instruction->opcode != IR_STORE)
                continue;
            Value base = strip_offset(function, address_of(instruction), &(int64_t){0});
            body.has_memory = true;
            body.indexes_slot |= ir_opcode(function, base) != IR_SLOT &&
                                 object_of(function, base).kind == OBJECT_SLOT;
        }
    }
    return body;
}

static unsigned turns_to_unroll(IrFunction *function, const Loops *loops, const NaturalLoop *loop,
                                bool is_early) {
    Block *header = ir_block(function, loop->header);
    if (loop->has_inner_loops || (!is_early && !header->awaits_unrolling))
        return 0;
    unsigned turns = count_turns(function, back_edge_of(function, loops, loop));
    if (!turns || turns * (loop->end - loop->first - 1) > MOST_BLOCKS)
        return 0;
    Body body = survey_body(function, loops, loop);
    unsigned largest = LARGEST_UNROLLED
                       << (body.indexes_slot + is_allowed(function, MAY_GROW_CODE));
    // Beside a call, counting costs nothing.
    if ((body.calls && turns > 2) || body.size * turns > largest + COUNTING_SIZE * (turns - 1))
        return 0;
    header->awaits_unrolling = is_early && turns >= FEWEST_SPARED_TURNS && body.has_memory &&
                               !body.indexes_slot && !body.leaves_early &&
                               is_allowed(function, MAY_VECTORIZE);
    return header->awaits_unrolling ? 0 : turns;
}

// The copies make every turn but the last, which the original makes.
static void unroll(Duplicator *duplicator, const Loops *loops, const NaturalLoop *loop, Edge back,
                   unsigned turns) {
    Edge entry = {preheader_of(loops, loop), 0};
    while (--turns) {
        duplicate_region(duplicator, &loops->order[loop->first], loop->end - loop->first, entry);
        entry.from = duplicator->copies[back.from];
        ir_keep_only_edge(duplicator->function, (Edge){entry.from, back.index});
    }
    ir_keep_only_edge(duplicator->function, (Edge){back.from, !back.index});
}

static bool unroll_chosen(IrFunction *function, Arena *scratch, bool is_early) {
    Loops loops = prepare_loops(function, scratch);
    Duplicator duplicator = begin_duplication(function, scratch);
    unsigned *turns = ARENA_ARRAY(scratch, unsigned, loops.count);
    bool has_changed = false;
    for (uint32_t i = 1; i < loops.count; i++) {
        const NaturalLoop *loop = &loops.items[i];
        turns[i] = turns_to_unroll(function, &loops, loop, is_early);
        if (turns[i])
            make_loop_a_region(&duplicator, &loops, loop);
        has_changed |= turns[i] != 0;
    }
    if (!has_changed)
        return false;
    isolate_regions(&duplicator);
    for (uint32_t i = 1; i < loops.count; i++)
        if (turns[i])
            unroll(&duplicator, &loops, &loops.items[i],
                   back_edge_of(function, &loops, &loops.items[i]), turns[i]);
    finish_duplication(&duplicator);
    return true;
}

bool unroll_loops(IrFunction *function, Arena *scratch) {
    return unroll_chosen(function, scratch, true);
}

bool unroll_remaining_loops(IrFunction *function, Arena *scratch) {
    FOR_EACH_BLOCK (block, function)
        if (ir_block(function, block)->awaits_unrolling)
            return unroll_chosen(function, scratch, false);
    return false;
}
