// The edges between machine blocks, and an order in which each block comes after its predecessors
// unless they close a loop.
#include "cc1/debug/tracking/tracking.h"

typedef struct Linker {
    Tracker *tracker;
    TrackedBlock *from;
    TrackedBlock **linked_from; // by a block's index: the latest that was found to lead there
    VECTOR(TrackedBlock *) targets;
} Linker;

static void add_successor(MachineBlock **target, void *context) {
    Linker *linker = context;
    TrackedBlock *to = &linker->tracker->blocks[(*target)->index];
    if (linker->linked_from[(*target)->index] == linker->from)
        return;
    linker->linked_from[(*target)->index] = linker->from;
    to->predecessor_count++;
    VECTOR_PUSH(linker->targets, to);
}

static void find_successors(Tracker *tracker) {
    Linker linker = {tracker, .linked_from = ARENA_ARRAY(tracker->arena, TrackedBlock *,
                                                         tracker->machine->block_count)};
    VECTOR_RESERVE(linker.targets, 2);
    for (MachineBlock *block = tracker->machine->first_block; block; block = block->next) {
        linker.from = &tracker->blocks[block->index];
        linker.targets.count = 0;
        machine_visit_targets(block, add_successor, &linker);
        linker.from->successor_count = linker.targets.count;
        linker.from->successors = arena_copy(tracker->arena, linker.targets.items,
                                             linker.targets.count * sizeof(TrackedBlock *));
    }
    VECTOR_FREE(linker.targets);
}

static void find_predecessors(Tracker *tracker) {
    TrackedBlock *end = tracker->blocks + tracker->machine->block_count;
    for (TrackedBlock *block = tracker->blocks; block < end; block++) {
        block->predecessors = ARENA_ARRAY(tracker->arena, TrackedBlock *, block->predecessor_count);
        block->predecessor_count = 0;
    }
    for (TrackedBlock *block = tracker->blocks; block < end; block++)
        for (uint32_t i = 0; i < block->successor_count; i++)
            block->successors[i]->predecessors[block->successors[i]->predecessor_count++] = block;
}

// The search fills the order from its end. Meanwhile a block's rank is one more than the number of
// its successors that have been tried.
static void rank_blocks(Tracker *tracker) {
    uint32_t count = tracker->machine->block_count, depth = 0;
    TrackedBlock **stack = ARENA_ARRAY(tracker->arena, TrackedBlock *, count);
    tracker->order = ARENA_ARRAY(tracker->arena, TrackedBlock *, count) + count;
    stack[depth++] = &tracker->blocks[tracker->machine->first_block->index];
    stack[0]->rank = 1;
    while (depth) {
        TrackedBlock *top = stack[depth - 1];
        if (top->rank > top->successor_count) {
            *--tracker->order = stack[--depth];
            tracker->reachable_count++;
            continue;
        }
        TrackedBlock *next = top->successors[top->rank++ - 1];
        if (!next->rank) {
            next->rank = 1;
            stack[depth++] = next;
        }
    }
    for (uint32_t i = 0; i < tracker->reachable_count; i++)
        tracker->order[i]->rank = i + 1;
}

void link_tracked_blocks(Tracker *tracker) {
    find_successors(tracker);
    find_predecessors(tracker);
    rank_blocks(tracker);
}
