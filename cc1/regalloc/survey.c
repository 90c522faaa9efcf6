// The shape of the code, as the global allocator wants it: numbered instructions, the edges between
// blocks, and the loops.
#include "cc1/regalloc/global.h"

// A loop that is nested more deeply counts as part of the one around it. Values are split one
// level at a time, so this bounds the work.
enum { DEEPEST_LOOP = 16 };

typedef struct EdgeCollector {
    Allocation *allocation;
    Numbers successors;
    uint32_t *last_source; // by block, plus 1: no successor is listed twice
    uint32_t source;
} EdgeCollector;

static void collect_edge(MachineBlock **target, void *context) {
    EdgeCollector *collector = context;
    uint32_t number = collector->allocation->block_number[(*target)->index];
    if (collector->last_source[number] == collector->source + 1)
        return;
    collector->last_source[number] = collector->source + 1;
    collector->allocation->blocks[number].predecessor_count++;
    VECTOR_PUSH(collector->successors, number);
}

static void find_edges(Allocation *allocation) {
    Arena *arena = allocation->arena;
    EdgeCollector collector = {
        allocation, {0}, ARENA_ARRAY(arena, uint32_t, allocation->block_count), 0};
    BlockFacts *blocks = allocation->blocks, *end = blocks + allocation->block_count;
    for (BlockFacts *block = blocks; block < end; block++, collector.source++) {
        collector.successors.count = 0;
        machine_visit_targets(block->block, collect_edge, &collector);
        block->successor_count = collector.successors.count;
        block->successors = arena_copy(arena, collector.successors.items,
                                       block->successor_count * sizeof(uint32_t));
    }
    VECTOR_FREE(collector.successors);
    for (BlockFacts *block = blocks; block < end; block++) {
        block->predecessors = ARENA_ARRAY(arena, uint32_t, block->predecessor_count);
        block->predecessor_count = 0;
    }
    for (BlockFacts *block = blocks; block < end; block++) {
        for (uint32_t i = 0; i < block->successor_count; i++) {
            BlockFacts *successor = &blocks[block->successors[i]];
            successor->predecessors[successor->predecessor_count++] = block - blocks;
        }
    }
}

static void number_instructions(Allocation *allocation) {
    const MachineFunction *function = allocation->function;
    Arena *arena = allocation->arena;
    uint32_t count = 0;
    for (const MachineBlock *block = function->first_block; block; block = block->next)
        for (const MachineInstruction *at = block->first; at; at = at->next)
            count++;
    allocation->destroyed_by = ARENA_ARRAY(arena, RegisterSet, count);
    allocation->instructions = ARENA_ARRAY(arena, MachineInstruction *, count);
    allocation->block_of = ARENA_ARRAY(arena, uint32_t, count);
    allocation->calls_before = ARENA_ARRAY(arena, uint32_t, count + 1);
    allocation->call_frequency_before = ARENA_ARRAY(arena, double, count + 1);
    allocation->blocks = ARENA_ARRAY(arena, BlockFacts, function->block_count);
    allocation->block_number = ARENA_ARRAY(arena, uint32_t, function->block_count);
    allocation->webs = ARENA_ARRAY(arena, Web, function->registers.count);

    uint32_t index = 0, number = 0;
    for (MachineBlock *block = function->first_block; block; block = block->next, number++) {
        allocation->blocks[number] = (BlockFacts){.block = block, .first = index};
        allocation->block_number[block->index] = number;
        for (MachineInstruction *at = block->first; at; at = at->next, index++) {
            bool calls = machine_has(at, CALLS);
            if (calls)
                allocation->destroyed_by[allocation->calls_before[index]] = at->writes;
            allocation->instructions[index] = at;
            allocation->block_of[index] = number;
            allocation->calls_before[index + 1] = allocation->calls_before[index] + calls;
            allocation->call_frequency_before[index + 1] =
                allocation->call_frequency_before[index] + (calls ? block->frequency : 0);
        }
        allocation->blocks[number].last = index - 1;
    }
    allocation->instruction_count = count;
    allocation->block_count = number;
}

RegisterSet destroyed_between(const Allocation *allocation, uint32_t first, uint32_t end) {
    enum { MOST_CALLS = 16 };
    uint32_t call = allocation->calls_before[first], last = allocation->calls_before[end];
    RegisterSet destroyed = last - call > MOST_CALLS ? target_registers.caller_saved : 0;
    for (; call < last && destroyed != target_registers.caller_saved; call++)
        destroyed |= allocation->destroyed_by[call];
    return destroyed;
}

uint32_t inner_loop(const Allocation *allocation, const BlockFacts *block, uint32_t outer) {
    uint32_t loop = block->loop;
    while (loop && allocation->loops[loop].parent != outer)
        loop = allocation->loops[loop].parent;
    return loop;
}

bool is_inside_loop(const Allocation *allocation, const BlockFacts *block, uint32_t loop) {
    return inner_loop(allocation, block, allocation->loops[loop].parent) == loop;
}

// A loop comes after its parent.
static void place_blocks_in_loops(Allocation *allocation) {
    const IrFunction *ir = allocation->function->ir;
    uint32_t *depths = ARENA_ARRAY(allocation->arena, uint32_t, ir->loop_count);
    uint32_t *counts_as = ARENA_ARRAY(allocation->arena, uint32_t, ir->loop_count);
    for (uint32_t loop = 1; loop < ir->loop_count; loop++) {
        uint32_t parent = allocation->loops[loop].parent = ir->loops[loop].parent;
        depths[loop] = depths[parent] + 1;
        counts_as[loop] = depths[loop] > DEEPEST_LOOP ? counts_as[parent] : loop;
    }
    for (uint32_t i = 0; i < allocation->block_count; i++)
        allocation->blocks[i].loop = counts_as[allocation->blocks[i].block->loop];
}

static void extend_loop(Arena *arena, Life *extent, const BlockFacts *block) {
    Range range = {read_point(block->first), read_point(block->last + 1)};
    if (extent->range_count && extent->ranges[extent->range_count - 1].end == range.start) {
        extent->ranges[extent->range_count - 1].end = range.end;
        return;
    }
    reserve_ranges(arena, extent, extent->range_count + 1);
    extent->ranges[extent->range_count++] = range;
}

static void find_entries(const Allocation *allocation, uint32_t number) {
    const MachineFunction *function = allocation->function;
    const MachineBlock *header = function->blocks_by_ir[function->ir->loops[number].header];
    LoopFacts *loop = &allocation->loops[number];
    loop->header = &allocation->blocks[allocation->block_number[header->index]];
    for (uint32_t i = 0; i < loop->header->predecessor_count; i++) {
        const BlockFacts *predecessor = &allocation->blocks[loop->header->predecessors[i]];
        if (!is_inside_loop(allocation, predecessor, number))
            loop->entries += predecessor->block->frequency;
    }
}

static void survey_loops(Allocation *allocation) {
    uint32_t count = allocation->function->ir->loop_count;
    LoopFacts *loops = allocation->loops = ARENA_ARRAY(allocation->arena, LoopFacts, count);
    place_blocks_in_loops(allocation);
    for (uint32_t i = 0; i < allocation->block_count; i++)
        for (uint32_t loop = allocation->blocks[i].loop; loop; loop = loops[loop].parent)
            extend_loop(allocation->arena, &loops[loop].extent, &allocation->blocks[i]);
    for (uint32_t loop = 1; loop < count; loop++)
        find_entries(allocation, loop);
}

void survey_code(Allocation *allocation) {
    const IrFunction *ir = allocation->function->ir;
    allocation->prologues = ir->first_framed ? ir_block(ir, ir->first_framed)->frequency : 1;
    number_instructions(allocation);
    find_edges(allocation);
    survey_loops(allocation);
}
