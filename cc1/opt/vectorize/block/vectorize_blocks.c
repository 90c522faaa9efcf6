// Makes one vector of like statements that follow each other.
//
//     to->x = a->x + b->x * t;
//     to->y = a->y + b->y * t;          to->{x, y} = a->{x, y} + b->{x, y} * {t, t};
//
// The search starts from stores to neighbouring elements (stores.c), or from the many terms of one
// sum (sums.c). bundles.c follows their operands, and judge.c decides.
//
// Needs: nothing. Preserves: the blocks and their edges.
#include "cc1/opt/passes.h"
#include "cc1/opt/vectorize/block/bundles.h"

bool vectorize_blocks(IrFunction *function, Arena *scratch) {
    if (!may_vectorize(function, MAY_VECTORIZE_BLOCKS))
        return false;
    Bundler bundler = {function, scratch, .aliases = {.function = function, .scratch = scratch}};
    FOR_EACH_BLOCK (block, function) {
        vectorize_stores(&bundler, block);
        vectorize_sums(&bundler, block);
    }
    VECTOR_FREE(bundler.gained);
    VECTOR_FREE(bundler.lost);
    return bundler.has_changed;
}
