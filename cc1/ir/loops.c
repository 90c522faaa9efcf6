// Inner loops are found first, by walking back from the edges that close them. The walk of an outer
// loop steps over each inner one at its header, so every block is visited once.
#include "cc1/ir/loops.h"

bool is_loop_header(const IrFunction *function, const Dominators *dominators, BlockId id) {
    const Block *block = ir_block(function, id);
    for (uint32_t i = 0; i < block->predecessor_count; i++)
        if (dominates(dominators, id, block->predecessors[i]))
            return true;
    return false;
}

// `leader` points from each loop towards the outermost that is known to hold it.
static uint32_t outermost_so_far(uint32_t *leader, uint32_t loop) {
    while (leader[loop] != loop)
        loop = leader[loop] = leader[leader[loop]];
    return loop;
}

// Leaves the number of the loop's blocks in its `end`.
static void collect_blocks(const IrFunction *function, Loops *loops, uint32_t index,
                           uint32_t *leader, BlockId *pending) {
    NaturalLoop *loop = &loops->items[index];
    uint32_t count = 0;
    loops->innermost[loop->header] = leader[index] = index;
    loop->end = 1;
    pending[count++] = loop->header;
    while (count) {
        const Block *block = ir_block(function, pending[--count]);
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            BlockId from = block->predecessors[i];
            if (!dominates(&loops->dominators, loop->header, from))
                continue;
            uint32_t inner = outermost_so_far(leader, loops->innermost[from]);
            if (!inner) {
                loops->innermost[from] = index;
                loop->end++;
                pending[count++] = from;
            } else if (inner != index) {
                loops->items[inner].parent = leader[inner] = index;
                loop->end += loops->items[inner].end;
                loop->has_inner_loops = true;
                pending[count++] = loops->items[inner].header;
            }
        }
    }
}

// A loop takes a range of its parent's when its header comes up. `end` grows as the range fills.
static void order_blocks(Loops *loops) {
    for (uint32_t i = 0; i < loops->dominators.count; i++) {
        BlockId block = loops->dominators.order[i];
        NaturalLoop *loop = &loops->items[loops->innermost[block]];
        if (loops->innermost[block] && block == loop->header) {
            NaturalLoop *parent = &loops->items[loop->parent];
            loop->first = parent->end;
            parent->end += loop->end;
            loop->end = loop->first;
        }
        loops->place[block] = loop->end;
        loops->order[loop->end++] = block;
    }
}

Loops find_loops(const IrFunction *function, Arena *arena) {
    Dominators dominators = find_dominators(function, arena);
    Loops loops = {.dominators = dominators,
                   .items = ARENA_ARRAY(arena, NaturalLoop, dominators.count),
                   .order = ARENA_ARRAY(arena, BlockId, dominators.count),
                   .place = ARENA_ARRAY(arena, uint32_t, function->blocks.count),
                   .innermost = ARENA_ARRAY(arena, uint32_t, function->blocks.count)};
    loops.items[loops.count++].header = function->first_block;
    for (uint32_t i = 1; i < dominators.count; i++)
        if (is_loop_header(function, &dominators, dominators.order[i]))
            loops.items[loops.count++].header = dominators.order[i];
    uint32_t *leader = ARENA_ARRAY(arena, uint32_t, loops.count);
    BlockId *pending = ARENA_ARRAY(arena, BlockId, dominators.count);
    for (uint32_t index = loops.count; --index;)
        collect_blocks(function, &loops, index, leader, pending);
    order_blocks(&loops);
    return loops;
}
