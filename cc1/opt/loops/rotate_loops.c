// Turns `while (test) body` into `if (test) do body while (test)`, by copying the test. The body is
// then sure to run once the loop is entered, so its loads can be hoisted, and the first test often
// folds away.
//
// Needs: no unreachable blocks.
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/branches/duplicate.h"
#include "cc1/opt/loops/loop_shape.h"
#include "cc1/opt/passes.h"

enum { LARGEST_TEST = 16 };

static bool tests_at_top(const IrFunction *function, const Loops *loops, const NaturalLoop *loop) {
    Edge back = back_edge_of(function, loops, loop);
    return ir_terminator(function, loop->header)->opcode == IR_BRANCH &&
           leaves_loop(function, loops, loop, loop->header) &&
           !(back.from && leaves_loop(function, loops, loop, back.from)) &&
           size_of_copy(function, loop->header, LARGEST_TEST) <= LARGEST_TEST;
}

bool rotate_loops(IrFunction *function, Arena *scratch) {
    Loops loops = prepare_loops(function, scratch);
    Duplicator duplicator = begin_duplication(function, scratch);
    bool has_changed = false;
    for (const NaturalLoop *loop = loops.items + 1; loop < loops.items + loops.count; loop++) {
        if (tests_at_top(function, &loops, loop)) {
            duplicator.regions[loop->header] = loop->header;
            has_changed = true;
        }
    }
    if (!has_changed)
        return false;
    isolate_regions(&duplicator);
    for (const NaturalLoop *loop = loops.items + 1; loop < loops.items + loops.count; loop++)
        if (duplicator.regions[loop->header])
            duplicate_region(&duplicator, &loop->header, 1, (Edge){preheader_of(&loops, loop), 0});
    finish_duplication(&duplicator);
    return true;
}
