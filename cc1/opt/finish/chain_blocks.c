// A jump that is taken costs the processor more than one that is not, and only one of a block's
// edges can fall through to the next. With a profile we know which edges matter, so we can do as
// Pettis and Hansen did. Each block starts as a chain by itself. Going from the busiest edge to the
// idlest, two chains are joined if the edge leads from the end of one to the start of the other.
// The hot chains are then put together, so that they share lines of the cache, and those that never
// ran come last.
#include "cc1/opt/finish/chain_blocks.h"

#include "cc1/opt/analysis/frequency.h"

// A block that falls into its only successor is spared a whole instruction.
static const float JUMP_WEIGHT = 1.2F;

// A chain is rare if none of its blocks has this share of the frequency of the busiest block.
static const float RARE_SHARE = 0.002F;

// An edge, or two with a block between them that will probably need no code.
typedef struct Link {
    BlockId from, through, to;
    float weight;
    uint32_t order;
} Link;

typedef struct Member {
    BlockId previous, next;
    BlockId other_end; // of its chain, if it is at one end
} Member;

typedef struct Chainer {
    IrFunction *function;
    const Loops *loops;
    Member *members; // by BlockId
    VECTOR(Link) links;
} Chainer;

static bool is_only_an_edge(const IrFunction *function, BlockId id) {
    const Block *block = ir_block(function, id);
    return ir_opcode(function, block->first) == IR_JUMP && block->predecessor_count == 1 &&
           ir_block(function, block->predecessors[0])->successor_count > 1;
}

static void add_link(Chainer *chainer, BlockId from, BlockId through, BlockId to, float weight) {
    uint32_t order = chainer->links.count;
    VECTOR_PUSH(chainer->links, (Link){from, through, to, weight, order});
}

// No edge is critical, so an edge's frequency is that of one of its ends.
static void list_links(Chainer *chainer, BlockId id) {
    const IrFunction *function = chainer->function;
    const Block *block = ir_block(function, id);
    Opcode opcode = ir_terminator(function, id)->opcode;
    if (opcode == IR_JUMP &&
        is_cold_block(function, id) == is_cold_block(function, *block->successors))
        add_link(chainer, id, 0, block->successors[0],
                 is_only_an_edge(function, id) ? 0 : JUMP_WEIGHT * block->frequency);
    for (uint32_t i = 0; i < (opcode == IR_BRANCH ? 2U : opcode == IR_ASM_GOTO); i++) {
        BlockId next = block->successors[i];
        float weight = ir_block(function, next)->frequency;
        if (is_cold_block(function, id) != is_cold_block(function, next))
            continue;
        if (is_only_an_edge(function, next))
            add_link(chainer, id, next, ir_block(function, next)->successors[0], weight);
        add_link(chainer, id, 0, next, is_only_an_edge(function, next) ? 0 : weight);
    }
}

static int heaviest_first(const void *first, const void *second) {
    const Link *a = first, *b = second;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool can_join(const Member *members, BlockId from, BlockId to) {
    return !members[from].next && !members[to].previous && members[from].other_end != to;
}

static void join(Member *members, BlockId from, BlockId to) {
    BlockId first = members[from].other_end, last = members[to].other_end;
    members[from].next = to;
    members[to].previous = from;
    members[first].other_end = last;
    members[last].other_end = first;
}

static void make_chains(Chainer *chainer) {
    Member *members = chainer->members;
    VECTOR_SORT(chainer->links, heaviest_first);
    for (size_t i = 0; i < chainer->links.count; i++) {
        Link link = chainer->links.items[i];
        if (!can_join(members, link.from, link.to) ||
            (link.through && (members[link.through].previous || members[link.through].next)))
            continue;
        if (link.through)
            join(members, link.from, link.through);
        join(members, link.through ? link.through : link.from, link.to);
    }
}

typedef enum Warmth { WARM, RARE, COLD_CHAIN, WARMTH_COUNT } Warmth;

static Warmth warmth_of_chain(const Chainer *chainer, BlockId first, float greatest) {
    Warmth warmth = COLD_CHAIN;
    for (BlockId id = first; id; id = chainer->members[id].next) {
        if (ir_block(chainer->function, id)->frequency >= RARE_SHARE * greatest)
            return WARM;
        warmth = is_cold_block(chainer->function, id) ? warmth : RARE;
    }
    return warmth;
}

static void place_chains(const Chainer *chainer, float greatest) {
    IrFunction *function = chainer->function;
    for (Warmth warmth = WARM; warmth < WARMTH_COUNT; warmth++) {
        for (uint32_t place = 0; place < chainer->loops->dominators.count; place++) {
            BlockId id = chainer->loops->order[place];
            if (chainer->members[id].previous || ir_block(function, id)->is_placed ||
                (place && warmth_of_chain(chainer, id, greatest) != warmth))
                continue;
            for (; id; id = chainer->members[id].next)
                ir_place_block(function, id, function->last_block);
        }
    }
}

void chain_blocks(IrFunction *function, const Loops *loops, Arena *scratch) {
    Chainer chainer = {function, loops,
                       .members = ARENA_ARRAY(scratch, Member, function->blocks.count)};
    float greatest = 0;
    for (uint32_t place = 0; place < loops->dominators.count; place++) {
        BlockId id = loops->order[place];
        chainer.members[id].other_end = id;
        greatest = MAX(greatest, ir_block(function, id)->frequency);
        list_links(&chainer, id);
    }
    make_chains(&chainer);
    place_chains(&chainer, greatest);
    VECTOR_FREE(chainer.links);
}
