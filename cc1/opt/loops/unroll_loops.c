// Writes out every turn of an innermost loop that has few turns and a small body. Its counter is a
// constant in each copy, so an array that it indexed can often be split into values.
//
// Needs: rotated loops, and no unreachable blocks.
#include "cc1/ir/fold.h"
#include "cc1/opt/analysis/conditions.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/branches/duplicate.h"
#include "cc1/opt/loops/loop_shape.h"
#include "cc1/opt/passes.h"

enum { MOST_TURNS = 16, LARGEST_UNROLLED = 160, MOST_BLOCKS = 24, COUNTING_SIZE = 3 };

// 0 if the number is unknown or too large.
static unsigned count_turns(const IrFunction *function, Edge back) {
    if (!back.from || ir_terminator(function, back.from)->opcode != IR_BRANCH)
        return 0;
    Test goes_on = test_of_edge(function, back);
    Counter counter;
    int64_t start;
    if (goes_on.right || !find_counter(function, back, goes_on.left, &counter) ||
        !ir_is_constant(function, counter.start, &start))
        return 0;
    Test turn = {.left = goes_on.left, .type = goes_on.type, .low = start};
    for (unsigned turns = 1; turns <= MOST_TURNS; turns++, turn.low += counter.step)
        if (follows_from(&turn, &goes_on) == NEVER)
            return turns;
    return 0;
}

static unsigned turns_to_unroll(const IrFunction *function, const Loops *loops,
                                const NaturalLoop *loop) {
    unsigned turns = count_turns(function, back_edge_of(function, loops, loop)), size = 0;
    if (loop->has_inner_loops || !turns || turns * (loop->end - loop->first - 1) > MOST_BLOCKS)
        return 0;
    for (uint32_t place = loop->first; place < loop->end; place++) {
        size += size_of_copy(function, loops->order[place], LARGEST_UNROLLED);
        // Beside a call, counting costs nothing.
        FOR_EACH_INSTRUCTION (value, function, loops->order[place])
            if (ir_opcode(function, value) == IR_CALL && turns > 2)
                return 0;
    }
    return size * turns <= LARGEST_UNROLLED + COUNTING_SIZE * (turns - 1) ? turns : 0;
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

bool unroll_loops(IrFunction *function, Arena *scratch) {
    Loops loops = prepare_loops(function, scratch);
    Duplicator duplicator = begin_duplication(function, scratch);
    unsigned *turns = ARENA_ARRAY(scratch, unsigned, loops.count);
    bool has_changed = false;
    for (uint32_t i = 1; i < loops.count; i++) {
        const NaturalLoop *loop = &loops.items[i];
        turns[i] = turns_to_unroll(function, &loops, loop);
        for (uint32_t place = loop->first; turns[i] && place < loop->end; place++)
            duplicator.regions[loops.order[place]] = loop->header;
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
