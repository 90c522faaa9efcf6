// Only some arcs have counters. The rest follow from one rule: control leaves a block as often as
// it enters. A block's count is known once all the arcs on one side of it are, and then a side with
// one unknown arc gives that arc, which may settle the block at its other end.
#include "binutils/gcov/gcov.h"

typedef VECTOR(Block *) Blocks;

static int64_t sum_of_known(const Arcs *arcs) {
    int64_t sum = 0;
    for (size_t i = 0; i < arcs->count; i++)
        if (arcs->items[i]->is_known)
            sum = plus(sum, arcs->items[i]->count);
    return sum;
}

static void learn(Arc *arc, int64_t count, Blocks *pending) {
    arc->count = count;
    arc->is_known = true;
    arc->from->unknown_out--;
    arc->to->unknown_in--;
    VECTOR_PUSH(*pending, arc->from);
    VECTOR_PUSH(*pending, arc->to);
}

static void learn_last(const Block *block, const Arcs *side, Blocks *pending) {
    for (size_t i = 0; i < side->count; i++)
        if (!side->items[i]->is_known)
            learn(side->items[i], minus(block->count, sum_of_known(side)), pending);
}

static void settle(Block *block, Blocks *pending) {
    if (!block->is_known) {
        bool knows_out = !block->unknown_out && block->number != GCOV_EXIT_BLOCK;
        if (!knows_out && (block->unknown_in || block->number == GCOV_ENTRY_BLOCK))
            return;
        block->count = sum_of_known(knows_out ? &block->ways_out : &block->ways_in);
        block->is_known = true;
    }
    if (block->unknown_out == 1)
        learn_last(block, &block->ways_out, pending);
    if (block->unknown_in == 1)
        learn_last(block, &block->ways_in, pending);
}

static int by_target(const void *first, const void *second) {
    const Arc *a = *(Arc *const *)first, *b = *(Arc *const *)second;
    return (a->to > b->to) - (a->to < b->to);
}

// Says what each of the block's arcs is. True if one is taken by an exception.
static bool classify_arcs(Block *block) {
    VECTOR_SORT(block->ways_out, by_target);
    size_t real_count = 0;
    for (size_t i = 0; i < block->ways_out.count; i++) {
        Arc *arc = block->ways_out.items[i];
        arc->is_call = arc->flags & GCOV_FAKE && block->number != GCOV_ENTRY_BLOCK;
        block->makes_call |= arc->is_call;
        real_count += !(arc->flags & GCOV_FAKE);
    }
    bool throws = false;
    for (size_t i = 0; i < block->ways_out.count; i++) {
        Arc *arc = block->ways_out.items[i];
        if (arc->flags & GCOV_FAKE)
            continue;
        bool falls = arc->flags & GCOV_FALLS_THROUGH;
        arc->is_throw = block->makes_call && !falls;
        arc->is_unconditional = real_count == 1;
        if (arc->is_unconditional && block->makes_call && falls && arc->to->ways_in.count == 1)
            arc->to->follows_call = true;
        throws |= arc->is_throw;
    }
    return throws;
}

static void find_exceptional_blocks(Function *function, Blocks *pending) {
    for (uint32_t i = 1; i < function->block_count; i++)
        function->blocks[i].is_exceptional = true;
    VECTOR_PUSH(*pending, &function->blocks[GCOV_ENTRY_BLOCK]);
    while (pending->count) {
        const Block *block = VECTOR_POP(*pending);
        for (size_t i = 0; i < block->ways_out.count; i++) {
            const Arc *arc = block->ways_out.items[i];
            if (!(arc->flags & GCOV_FAKE) && !arc->is_throw && arc->to->is_exceptional) {
                arc->to->is_exceptional = false;
                VECTOR_PUSH(*pending, arc->to);
            }
        }
    }
}

bool solve_function(Function *function) {
    static Blocks pending;
    bool throws = false, is_solved = function->block_count;
    for (uint32_t i = 0; i < function->block_count; i++) {
        Block *block = &function->blocks[i];
        block->unknown_in = block->ways_in.count;
        block->unknown_out = block->ways_out.count;
        throws |= classify_arcs(block);
        VECTOR_PUSH(pending, block);
    }
    for (size_t i = 0; i < function->counted.count; i++)
        learn(function->counted.items[i], function->counted.items[i]->count, &pending);
    while (pending.count)
        settle(VECTOR_POP(pending), &pending);
    if (throws)
        find_exceptional_blocks(function, &pending);
    for (uint32_t i = 0; i < function->block_count; i++)
        is_solved &= function->blocks[i].is_known;
    return is_solved;
}
