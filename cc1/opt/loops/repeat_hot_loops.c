// A processor takes at most about one jump in a cycle, however little work lies between two of
// them. So a short loop goes faster if its body is written out several times. Each copy keeps its
// test, but that now falls through, and only the last one jumps back:
//
//     do body while (test);           do { body if (!test) break; body } while (test);
//
// That needs no count of the turns, so it suits a search as well as a sum. It costs room, so it is
// done only where a profile shows that a loop is hot and turns many times.
//
// Needs: rotated loops, and no unreachable blocks.
#include "cc1/opt/analysis/frequency.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/branches/duplicate.h"
#include "cc1/opt/loops/loop_shape.h"
#include "cc1/opt/passes.h"
#include "cc1/opt/remarks.h"

enum { MOST_COPIES = 4, LARGEST_REPEATED = 48, TURNS_FOR_A_COPY = 2, MOST_BLOCKS = 6 };

static bool has_call(const IrFunction *function, BlockId block) {
    FOR_EACH_INSTRUCTION (value, function, block)
        if (ir_opcode(function, value) == IR_CALL)
            return true;
    return false;
}

// How often the body is to be written, counting the original.
static unsigned count_copies(const IrFunction *function, const Loops *loops,
                             const NaturalLoop *loop) {
    if (loop->has_inner_loops || loop->end - loop->first > MOST_BLOCKS ||
        !is_hot_block(function, loop->header) || !back_edge_of(function, loops, loop).from)
        return 1;
    unsigned size = 0, copies = MOST_COPIES;
    for (uint32_t place = loop->first; place < loop->end; place++) {
        if (has_call(function, loops->order[place]))
            return 1;
        size += size_of_copy(function, loops->order[place], LARGEST_REPEATED);
    }
    float turns = average_turns(function, loops, loop);
    while (copies > 1 &&
           (copies * size > LARGEST_REPEATED || (float)(copies * TURNS_FOR_A_COPY) > turns))
        copies /= 2;
    if (copies > 1)
        REMARK(ABOUT_LOOPS, REMARK_OPTIMIZED, function,
               ir_terminator(function, loop->header)->position,
               "the loop is hot and turns about %.0f times, so its body is written %u times",
               (double)turns, copies);
    return copies;
}

// The copies go in front of the original, which then jumps back to the first of them.
static void repeat(Duplicator *duplicator, const Loops *loops, const NaturalLoop *loop,
                   unsigned copies) {
    IrFunction *function = duplicator->function;
    Edge back = back_edge_of(function, loops, loop), start = {preheader_of(loops, loop), 0};
    for (Edge entry = start; --copies; entry = (Edge){duplicator->copies[back.from], back.index})
        duplicate_region(duplicator, &loops->order[loop->first], loop->end - loop->first, entry);
    redirect_to_copy(function, back, ir_edge_target(function, start));
}

bool repeat_hot_loops(IrFunction *function, Arena *scratch) {
    Loops loops = prepare_loops(function, scratch);
    estimate_frequencies(function, &loops, scratch);
    Duplicator duplicator = begin_duplication(function, scratch);
    unsigned *copies = ARENA_ARRAY(scratch, unsigned, loops.count);
    bool has_changed = false;
    for (uint32_t i = 1; i < loops.count; i++) {
        const NaturalLoop *loop = &loops.items[i];
        copies[i] = count_copies(function, &loops, loop);
        if (copies[i] > 1)
            make_loop_a_region(&duplicator, &loops, loop);
        has_changed |= copies[i] > 1;
    }
    if (!has_changed)
        return false;
    isolate_regions(&duplicator);
    for (uint32_t i = 1; i < loops.count; i++)
        if (copies[i] > 1)
            repeat(&duplicator, &loops, &loops.items[i], copies[i]);
    finish_duplication(&duplicator);
    return true;
}
