// Puts the blocks in their final order, so that the likely way on is usually the next instruction.
//
// From each block it goes on to the likeliest successor that is ready, and otherwise to the first
// block that is left of the loop it is in. A finished loop is turned so that it ends with a test.
// Blocks that seldom run come last of all. With a profile, chain_blocks.c does better.
//
// Needs: no critical edges, so that an edge's frequency is that of one of its ends. Leaves: the
// loops and frequencies that the register allocator wants.
#include "cc1/opt/analysis/frequency.h"
#include "cc1/opt/finish/chain_blocks.h"
#include "cc1/opt/passes.h"

// An edge with less than this share of what it could have had is rare. One that brings more than
// the other share of its target's frequency need not wait for the target's other predecessors.
static const float RARE_SHARE = 0.06F, DOMINANT_SHARE = 0.75F;

typedef struct Layout {
    IrFunction *function;
    Loops loops;
    bool *is_rare;     // by BlockId
    uint32_t *waiting; // by BlockId: its earlier predecessors that are neither rare nor placed
    uint32_t *cursors; // by loop: every block before this place is rare or placed
} Layout;

static float frequency_of(const Layout *layout, BlockId block) {
    return ir_block(layout->function, block)->frequency;
}

static bool is_forward(const Layout *layout, BlockId from, BlockId to) {
    return layout->loops.place[from] < layout->loops.place[to];
}

static bool is_rare_edge(const Layout *layout, BlockId from, BlockId to) {
    const NaturalLoop *loop = loop_of(&layout->loops, from);
    float share = loop_contains(&layout->loops, loop, to)
                      ? frequency_of(layout, from)
                      : frequency_of(layout, loop->header) / TURNS_PER_LOOP;
    uint32_t ways = ir_block(layout->function, from)->successor_count;
    return layout->is_rare[from] ||
           (ways > 1 && frequency_of(layout, to) < RARE_SHARE * share * 2 / ways);
}

static void find_rare_blocks(Layout *layout) {
    for (uint32_t place = 1; place < layout->loops.dominators.count; place++) {
        BlockId id = layout->loops.order[place];
        const Block *block = ir_block(layout->function, id);
        for (uint32_t i = 0; i < block->predecessor_count; i++)
            layout->waiting[id] += is_forward(layout, block->predecessors[i], id) &&
                                   !is_rare_edge(layout, block->predecessors[i], id);
        layout->is_rare[id] = !layout->waiting[id];
    }
}

static void append(Layout *layout, BlockId id) {
    const Block *block = ir_block(layout->function, id);
    ir_place_block(layout->function, id, layout->function->last_block);
    for (uint32_t i = 0; i < block->successor_count; i++)
        layout->waiting[block->successors[i]] -= is_forward(layout, id, block->successors[i]);
}

static bool is_left(const Layout *layout, BlockId block) {
    return !layout->is_rare[block] && !ir_block(layout->function, block)->is_placed;
}

static bool is_ready(const Layout *layout, BlockId from, BlockId id) {
    return !layout->waiting[id] ||
           (level_of(layout->function) == OPTIMIZE_SPEED &&
            frequency_of(layout, from) > DOMINANT_SHARE * frequency_of(layout, id));
}

static BlockId best_successor(const Layout *layout, BlockId from, uint32_t loop) {
    const Block *block = ir_block(layout->function, from);
    BlockId best = 0;
    for (uint32_t i = 0; i < block->successor_count; i++) {
        BlockId next = block->successors[i];
        if (is_left(layout, next) &&
            loop_contains(&layout->loops, &layout->loops.items[loop], next) &&
            is_ready(layout, from, next) &&
            (!best || (!is_for_debugging(layout->function) &&
                       frequency_of(layout, next) > frequency_of(layout, best))))
            best = next;
    }
    return best;
}

static BlockId first_left(Layout *layout, uint32_t loop) {
    uint32_t *cursor = &layout->cursors[loop];
    for (; *cursor < layout->loops.items[loop].end; ++*cursor) {
        BlockId block = layout->loops.order[*cursor];
        if (is_left(layout, block))
            return block;
        if (layout->loops.innermost[block] != loop) // that whole loop is rare or placed
            *cursor = loop_of(&layout->loops, block)->end - 1;
    }
    return 0;
}

// ---- Turning a loop

static BlockId busiest_latch(const Layout *layout, const NaturalLoop *loop) {
    const Block *header = ir_block(layout->function, loop->header);
    BlockId best = 0;
    for (uint32_t i = 0; i < header->predecessor_count; i++) {
        BlockId latch = header->predecessors[i];
        if (loop_contains(&layout->loops, loop, latch) &&
            ir_block(layout->function, latch)->is_placed &&
            (!best || frequency_of(layout, latch) > frequency_of(layout, best)))
            best = latch;
    }
    return best;
}

static bool has_usual_exit(const Layout *layout, const NaturalLoop *loop, BlockId id) {
    const Block *block = ir_block(layout->function, id);
    if (loop_of(&layout->loops, id) != loop ||
        ir_terminator(layout->function, id)->opcode != IR_BRANCH)
        return false;
    for (uint32_t i = 0; i < 2; i++)
        if (!loop_contains(&layout->loops, loop, block->successors[i]) &&
            !layout->is_rare[block->successors[i]])
            return true;
    return false;
}

static void move_rest_before(IrFunction *function, BlockId last_kept, BlockId target) {
    while (function->last_block != last_kept) {
        BlockId block = ir_block(function, last_kept)->next;
        ir_unplace_block(function, block);
        ir_place_block(function, block, ir_block(function, target)->previous);
    }
}

// What follows the last test moves to the top, with the latch just before the header. Then the test
// jumps back to it or falls out of the loop, and no other jump is needed.
static void turn_loop(const Layout *layout, const NaturalLoop *loop) {
    IrFunction *function = layout->function;
    BlockId latch = busiest_latch(layout, loop), test = latch;
    while (test && !has_usual_exit(layout, loop, test))
        test = test == loop->header ? 0 : ir_block(function, test)->previous;
    if (!test)
        return;
    move_rest_before(function, latch, loop->header);
    move_rest_before(function, test, loop->header);
}

// ---- The pass

static void place_usual_blocks(Layout *layout) {
    const Loops *loops = &layout->loops;
    uint32_t loop = 0;
    for (BlockId next = loops->order[0]; next || loop;) {
        if (next) {
            append(layout, next);
            loop = loops->innermost[next];
        } else {
            turn_loop(layout, &loops->items[loop]);
            loop = loops->items[loop].parent;
        }
        next = best_successor(layout, layout->function->last_block, loop);
        if (!next)
            next = first_left(layout, loop);
    }
}

static void record_loops(IrFunction *function, const Loops *loops) {
    function->loops = ARENA_ARRAY(&function->arena, IrLoop, loops->count);
    function->loop_count = loops->count;
    for (uint32_t i = 0; i < loops->count; i++)
        function->loops[i] = (IrLoop){loops->items[i].header, loops->items[i].parent};
    FOR_EACH_BLOCK (block, function)
        ir_block(function, block)->loop = loops->innermost[block];
}

bool lay_out_blocks(IrFunction *function, Arena *scratch) {
    size_t count = function->blocks.count;
    Layout layout = {function, find_loops(function, scratch), ARENA_ARRAY(scratch, bool, count),
                     .waiting = ARENA_ARRAY(scratch, uint32_t, count)};
    const Loops *loops = &layout.loops;
    layout.cursors = ARENA_ARRAY(scratch, uint32_t, loops->count);
    for (uint32_t i = 0; i < loops->count; i++)
        layout.cursors[i] = loops->items[i].first;
    estimate_frequencies(function, loops, scratch);
    if (level_of(function) == OPTIMIZE_SIZE) // a byte costs the same wherever it is
        FOR_EACH_BLOCK (block, function)
            ir_block(function, block)->frequency = 1;
    record_loops(function, loops);
    find_rare_blocks(&layout);

    BlockId *unreachable = ARENA_ARRAY(scratch, BlockId, count), *end = unreachable;
    FOR_EACH_BLOCK (block, function) {
        if (!loops->dominators.nodes[block].place)
            *end++ = block;
        ir_unplace_block(function, block);
    }
    if (function->profile.calls && !is_for_debugging(function))
        chain_blocks(function, loops, scratch);
    else
        place_usual_blocks(&layout);
    for (uint32_t place = 0; place < loops->dominators.count; place++)
        if (!ir_block(function, loops->order[place])->is_placed)
            ir_place_block(function, loops->order[place], function->last_block);
    for (const BlockId *block = unreachable; block < end; block++)
        ir_place_block(function, *block, function->last_block);
    return true;
}
