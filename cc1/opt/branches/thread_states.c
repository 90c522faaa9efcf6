// A state machine is a loop round a switch, each of whose cases chooses the next:
//
//     for (; p < end; p++)
//         switch (state) {
//         case SPACE: if (*p != ' ') state = WORD; break;
//         case WORD: if (*p == ' ') state = SPACE; break;
//         }
//
// Where a case sets the state to a constant, or leaves it alone, the switch has nothing to decide
// on the next turn. That edge gets its own copy of the blocks from there round to the switch, and
// goes straight on to the right case. A state that is kept becomes a small loop of its own.
//
// If SPACE led straight to WORD, and WORD to SPACE, that cycle would have two entries from the
// switch, and would be no loop to the other passes. So only moves to the same case or a later one
// are threaded, and the rest still go through the switch.
//
// Needs: empty blocks bypassed, as tidy_blocks leaves them.
#include "cc1/ir/dominators.h"
#include "cc1/ir/loops.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/branches/duplicate.h"
#include "cc1/opt/passes.h"
#include "cc1/opt/remarks.h"

enum {
    LARGEST_PATH = 10,
    MOST_BLOCKS = 6,
    MOST_CASES = 128,
    MOST_STEPS = 256,  // of the search from one switch
    MOST_THREADS = 32, // in one function
};

// The edges that lead to the switch, the last first.
typedef struct Path {
    Edge edges[MOST_BLOCKS];
    unsigned length, size;
    bool goes_round; // one of them closes the loop
} Path;

typedef struct Thread {
    Path path;
    uint32_t successor; // of the switch
} Thread;

typedef struct Search {
    IrFunction *function;
    Dominators dominators;
    BlockId block; // of the switch
    unsigned steps;
    Thread threads[MOST_THREADS];
    unsigned count;
} Search;

// The successor of the switch that is the only way to this block, or the number of successors.
static uint32_t case_before(const Search *search, BlockId id) {
    const Block *block = ir_block(search->function, search->block);
    uint32_t index = 0;
    while (index < block->successor_count &&
           (ir_block(search->function, block->successors[index])->predecessor_count != 1 ||
            !dominates(&search->dominators, block->successors[index], id)))
        index++;
    return index;
}

static bool starts_on(const Path *path, const Path *other) {
    Edge first = path->edges[path->length - 1];
    for (const Edge *edge = other->edges; edge < other->edges + other->length; edge++)
        if (edge->from == first.from && edge->index == first.index)
            return true;
    return false;
}

// A thread takes its first edge away from any other path.
static bool is_free(const Search *search, const Path *path) {
    for (const Thread *thread = search->threads; thread < search->threads + search->count; thread++)
        if (starts_on(path, &thread->path) || starts_on(&thread->path, path))
            return false;
    return search->count < MOST_THREADS;
}

// False if the path's first edge does not settle the state.
static bool try_thread(Search *search, const Path *path, Value state) {
    const Instruction *choice = ir_terminator(search->function, search->block);
    int64_t constant;
    bool is_constant = ir_is_constant(search->function, state, &constant);
    if (!is_constant && state != operand_of(choice))
        return false;
    uint32_t from = case_before(search, path->edges[path->length - 1].from);
    uint32_t to = is_constant ? switch_successor(choice->table, constant) : from;
    if (path->goes_round && from <= to && is_free(search, path) &&
        to < ir_block(search->function, search->block)->successor_count)
        search->threads[search->count++] = (Thread){*path, to};
    return true;
}

// The path starts at the end of this block, where the state has that value. Makes it longer by each
// edge into the block in turn. A phi there tells what the state was on that edge, and the search
// ends where that is a constant, or the value that was switched on in the last turn. The path may
// pass one loop header, and only by a back edge.
static void search_back(Search *search, Path path, BlockId id, Value state) {
    const IrFunction *function = search->function;
    const Block *block = ir_block(function, id);
    bool has_phi = ir_at(function, state)->block == id;
    if (ir_opcode(function, state) != IR_PHI || (!has_phi && block->predecessor_count != 1) ||
        path.length == MOST_BLOCKS || block->predecessor_count > MOST_STEPS ||
        (path.goes_round && id == search->block))
        return;
    bool is_header = is_loop_header(search->function, &search->dominators, id);
    if (is_header && path.goes_round)
        return;
    // The copy of the switch's own block will end in a plain jump.
    unsigned dropped = path.length ? 0 : instruction_size(function, ir_terminator(function, id));
    path.size += size_of_copy(function, id, LARGEST_PATH + dropped) - dropped;
    bool went_round = path.goes_round;
    path.length++;
    for (uint32_t i = 0;
         i < block->predecessor_count && path.size <= LARGEST_PATH && ++search->steps <= MOST_STEPS;
         i++) {
        Edge edge = path.edges[path.length - 1] = ir_incoming_edge(function, id, i);
        Value earlier = has_phi ? ir_operand(function, state, i) : state;
        path.goes_round = went_round || dominates(&search->dominators, id, edge.from);
        bool is_from_outside = is_header && !path.goes_round;
        if (!is_from_outside && (!has_phi || !try_thread(search, &path, earlier)))
            search_back(search, path, edge.from, earlier);
    }
}

static void follow_thread(Duplicator *duplicator, const Thread *thread) {
    IrFunction *function = duplicator->function;
    Edge entry = thread->path.edges[thread->path.length - 1];
    for (unsigned i = thread->path.length; i--;) {
        BlockId block = ir_edge_target(function, entry);
        duplicate_region(duplicator, &block, 1, entry);
        entry = (Edge){duplicator->copies[block],
                       i ? thread->path.edges[i - 1].index : thread->successor};
    }
    ir_keep_only_edge(function, entry);
}

// The threads of one switch could cross those of another, so only the first machine is taken.
static void find_threads(Search *search) {
    for (uint32_t place = 0; place < search->dominators.count && !search->count; place++) {
        search->block = search->dominators.order[place];
        search->steps = 0;
        const Instruction *choice = ir_terminator(search->function, search->block);
        if (choice->opcode == IR_SWITCH && choice->table->count <= MOST_CASES)
            search_back(search, (Path){0}, search->block, operand_of(choice));
    }
}

bool thread_states(IrFunction *function, Arena *scratch) {
    Search search = {function, .dominators = find_dominators(function, scratch)};
    find_threads(&search);
    if (!search.count)
        return false;
    REMARK(ABOUT_LOOPS, REMARK_OPTIMIZED, function, ir_terminator(function, search.block)->position,
           "%u ways round the loop know their next case, and go straight to it", search.count);
    Duplicator duplicator = begin_duplication(function, scratch);
    for (const Thread *thread = search.threads; thread < search.threads + search.count; thread++) {
        for (unsigned i = 0; i < thread->path.length; i++) {
            BlockId block = ir_edge_target(function, thread->path.edges[i]);
            duplicator.regions[block] = block;
        }
    }
    isolate_regions(&duplicator);
    for (unsigned i = 0; i < search.count; i++)
        follow_thread(&duplicator, &search.threads[i]);
    finish_duplication(&duplicator);
    return true;
}
