// Where each virtual register is live. From every use that its own block does not satisfy, a walk
// goes back through the predecessors as far as the definitions. That costs only as much as the
// answer is long, and needs no sets and no repeated passes.
#include "cc1/regalloc/global.h"

// With thousands of values live across thousands of blocks, even that is too much. So the walks
// share a budget of steps, in proportion to the code. Once it is spent, a value whose walk is not
// short is taken to be live everywhere, which is safe.
enum { STEPS_PER_INSTRUCTION = 64, SHORT_WALK = 64 };

static bool copies_to_itself(const Allocation *allocation, const MachineInstruction *instruction) {
    return instruction->opcode == MACHINE_COPY &&
           web_of(allocation, instruction->operands[0].name[0]) ==
               web_of(allocation, instruction->operands[1].name[0]);
}

static void list_mentions(Allocation *allocation, uint32_t index) {
    const MachineInstruction *instruction = allocation->instructions[index];
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        for (int part = BASE; part <= INDEX; part++) {
            if (!is_virtual(operand->name[part]))
                continue;
            allocation->webs[operand->name[part]].life.reference_count++;
            VECTOR_PUSH(allocation->mentions,
                        (Mention){operand->name[part], {index, operand->role}});
        }
    }
}

// For as many as its count says.
static void make_room(Allocation *allocation, Life *life) {
    life->references = ARENA_ARRAY(allocation->arena, Reference, life->reference_count);
    life->reference_count = 0;
}

static void add_reference(Life *life, Reference reference) {
    uint32_t count = life->reference_count;
    if (count && life->references[count - 1].index == reference.index)
        life->references[count - 1].role |= reference.role;
    else
        life->references[life->reference_count++] = reference;
}

static void share_out(Allocation *allocation, bool only_to_merged) {
    for (size_t i = 0; i < allocation->mentions.count; i++) {
        Mention mention = allocation->mentions.items[i];
        Web *web = &allocation->webs[web_of(allocation, mention.name)];
        if ((web->is_merged || !only_to_merged) &&
            !copies_to_itself(allocation, allocation->instructions[mention.reference.index]))
            add_reference(&web->life, mention.reference);
    }
}

void find_references(Allocation *allocation) {
    for (uint32_t index = 0; index < allocation->instruction_count; index++)
        list_mentions(allocation, index);
    for (Register name = FIRST_VIRTUAL; name < allocation->function->registers.count; name++)
        make_room(allocation, &allocation->webs[name].life);
    share_out(allocation, false);
}

void merge_references(Allocation *allocation) {
    Register end = allocation->function->registers.count;
    for (Register name = FIRST_VIRTUAL; name < end; name++) {
        Web *web = &allocation->webs[name], *keeper = &allocation->webs[web_of(allocation, name)];
        if (keeper == web)
            continue;
        keeper->is_merged = true;
        keeper->life.reference_count += web->life.reference_count;
        web->life.reference_count = 0;
    }
    for (Register name = FIRST_VIRTUAL; name < end; name++)
        if (allocation->webs[name].is_merged)
            make_room(allocation, &allocation->webs[name].life);
    share_out(allocation, true);
}

// Each field holds the last virtual register that it was true of.
typedef struct BlockMarks {
    Register is_listed, is_live_in, is_live_out, is_defined;
} BlockMarks;

typedef struct Walk {
    Allocation *allocation;
    BlockMarks *marks;
    Register name;
    Numbers blocks; // that it is live or named in
    Numbers work;
    VECTOR(Range) ranges;
    uint64_t budget;
} Walk;

static void list_block(Walk *walk, uint32_t block) {
    if (walk->marks[block].is_listed != walk->name)
        VECTOR_PUSH(walk->blocks, block);
    walk->marks[block].is_listed = walk->name;
}

static void mark_live_in(Walk *walk, uint32_t block) {
    if (walk->marks[block].is_live_in != walk->name)
        VECTOR_PUSH(walk->work, block);
    walk->marks[block].is_live_in = walk->name;
}

// False if the walk was given up.
static bool mark_blocks(Walk *walk, const Life *life) {
    const Allocation *allocation = walk->allocation;
    for (uint32_t i = 0; i < life->reference_count; i++) {
        uint32_t block = allocation->block_of[life->references[i].index];
        list_block(walk, block);
        if (!(life->references[i].role & READ))
            walk->marks[block].is_defined = walk->name;
        else if (walk->marks[block].is_defined != walk->name)
            mark_live_in(walk, block);
    }
    walk->budget += SHORT_WALK;
    while (walk->work.count) {
        const BlockFacts *block = &allocation->blocks[VECTOR_POP(walk->work)];
        if (block->predecessor_count > walk->budget)
            return false;
        walk->budget -= block->predecessor_count;
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            uint32_t predecessor = block->predecessors[i];
            list_block(walk, predecessor);
            walk->marks[predecessor].is_live_out = walk->name;
            if (walk->marks[predecessor].is_defined != walk->name)
                mark_live_in(walk, predecessor);
        }
    }
    return true;
}

static void start_range(Walk *walk, Point start) {
    if (walk->ranges.count && VECTOR_LAST(walk->ranges).end >= start)
        VECTOR_LAST(walk->ranges).end = start + 1;
    else
        VECTOR_PUSH(walk->ranges, (Range){start, start + 1});
}

// When the blocks are most of those between the first and the last, picking them out in order is
// quicker than sorting.
static void sort_blocks(Walk *walk) {
    enum { DENSE = 8 };
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (size_t i = 0; i < walk->blocks.count; i++) {
        lowest = MIN(lowest, walk->blocks.items[i]);
        highest = MAX(highest, walk->blocks.items[i]);
    }
    if (highest - lowest > DENSE * walk->blocks.count) {
        VECTOR_SORT(walk->blocks, compare_uint32s);
        return;
    }
    walk->blocks.count = 0;
    for (uint32_t block = lowest; block <= highest; block++)
        if (walk->marks[block].is_listed == walk->name)
            VECTOR_PUSH(walk->blocks, block);
}

static void build_ranges(Walk *walk, const Life *life) {
    const Reference *reference = life->references, *end = reference + life->reference_count;
    sort_blocks(walk);
    for (size_t i = 0; i < walk->blocks.count; i++) {
        const BlockFacts *block = &walk->allocation->blocks[walk->blocks.items[i]];
        const BlockMarks *marks = &walk->marks[walk->blocks.items[i]];
        if (marks->is_live_in == walk->name)
            start_range(walk, read_point(block->first));
        for (; reference < end && reference->index <= block->last; reference++) {
            Point reading = read_point(reference->index), writing = reading + 1;
            if (!(reference->role & READ))
                start_range(walk, reference->role & EARLY ? reading : writing);
            VECTOR_LAST(walk->ranges).end = (reference->role & WRITE ? writing : reading) + 1;
        }
        if (marks->is_live_out == walk->name)
            VECTOR_LAST(walk->ranges).end = read_point(block->last + 1);
    }
}

void find_lives(Allocation *allocation) {
    Walk walk = {.allocation = allocation,
                 .marks = ARENA_ARRAY(allocation->arena, BlockMarks, allocation->block_count),
                 .budget = (uint64_t)STEPS_PER_INSTRUCTION * allocation->instruction_count};
    for (walk.name = FIRST_VIRTUAL; walk.name < allocation->function->registers.count;
         walk.name++) {
        Life *life = &allocation->webs[walk.name].life;
        if (!life->reference_count)
            continue;
        walk.blocks.count = walk.work.count = walk.ranges.count = 0;
        if (mark_blocks(&walk, life))
            build_ranges(&walk, life);
        else
            VECTOR_PUSH(walk.ranges, (Range){0, read_point(allocation->instruction_count)});
        life->range_count = walk.ranges.count;
        life->ranges =
            arena_copy(allocation->arena, walk.ranges.items, life->range_count * sizeof(Range));
    }
    VECTOR_FREE(walk.blocks);
    VECTOR_FREE(walk.work);
    VECTOR_FREE(walk.ranges);
}
