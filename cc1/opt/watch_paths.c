// A note is true if it is passed just when the source would have done what it tells. A pass that
// turns `if (x < 0) sign = -1;` into a select breaks that: the note `sign = -1` is then passed
// always, or never. So does one that does a loop's work some other way.
//
// Such a pass gives itself away by the edges that it removes. So the graph is recorded beforehand,
// and compared afterwards. The notes of a block that has lost its way in, or of a loop that has
// lost its shape, are blurred: they say only that their variables are no longer known. Since they
// may not be passed at all, the same is said again at the end of the nearest dominator that is
// unharmed.
#include "cc1/opt/watch_paths.h"

#include "cc1/ir/edit.h"
#include "cc1/ir/loops.h"
#include "cc1/ir/notes.h"

enum { LONGEST_DETOUR = 4 };

typedef struct OldBlock {
    Value terminator;
    Opcode opcode;
    uint32_t successor_count, predecessor_count;
    BlockId *successors;
    uint32_t first_note, first_edge_note, end_note; // in the watch's list
    uint32_t cut_entries; // edges to it that a branch or a switch has lost
    NoteId anchor;        // stood just before the terminator, and is not the last of its list
    BlockId keeper;       // the nearest dominator that is not lost, or the block itself
    bool is_lost;         // its notes are no longer passed at the right times
    bool is_cut;          // has lost an edge
    bool is_skipped;      // in a loop whose first turns may now be made elsewhere
} OldBlock;

struct PathWatch {
    IrFunction *function;
    Arena *scratch;
    Loops loops;
    OldBlock *blocks;
    size_t block_count;
    VECTOR(NoteId) notes;
};

// Two empty notes, between which others can be put wherever the pair has been moved to.
static NoteId drop_anchor(IrFunction *function, Value terminator) {
    NoteId anchor = ir_add_note(function, ir_notes_before(function, terminator), (Note){0});
    ir_add_note(function, ir_notes_before(function, terminator), (Note){0});
    return anchor;
}

static void record_block(PathWatch *watch, BlockId id) {
    IrFunction *function = watch->function;
    const Block *block = ir_block(function, id);
    OldBlock *old = &watch->blocks[id];
    *old = (OldBlock){block->last,
                      ir_opcode(function, block->last),
                      block->successor_count,
                      block->predecessor_count,
                      ARENA_ARRAY(watch->scratch, BlockId, block->successor_count),
                      .first_note = watch->notes.count};
    for (uint32_t i = 0; i < block->successor_count; i++)
        old->successors[i] = block->successors[i];
    FOR_EACH_GAP (value, function, id) {
        old->first_edge_note = watch->notes.count;
        FOR_EACH_NOTE (note, function, ir_notes_after(function, id, value))
            if (ir_note_at(function, note)->kind)
                VECTOR_PUSH(watch->notes, note);
    }
    old->end_note = watch->notes.count;
    old->anchor = drop_anchor(function, block->last);
}

PathWatch *watch_paths(IrFunction *function, Arena *scratch) {
    PathWatch *watch = ARENA_NEW(scratch, PathWatch);
    *watch = (PathWatch){function, scratch, find_loops(function, scratch),
                         ARENA_ARRAY(scratch, OldBlock, function->blocks.count),
                         .block_count = function->blocks.count};
    for (uint32_t place = 0; place < watch->loops.dominators.count; place++)
        record_block(watch, watch->loops.dominators.order[place]);
    return watch;
}

// ---- What has been lost

// Where the edge leads now, past any new blocks that only go on; or 0 if it is gone.
static BlockId destination(const PathWatch *watch, const OldBlock *old, uint32_t index) {
    const IrFunction *function = watch->function;
    const Instruction *terminator = ir_at(function, old->terminator);
    const Block *block = ir_block(function, terminator->block);
    if (terminator->opcode != old->opcode || block->successor_count != old->successor_count)
        return 0;
    BlockId target = block->successors[index];
    for (int i = 0; i < LONGEST_DETOUR && target >= watch->block_count &&
                    ir_block(function, target)->successor_count == 1;
         i++)
        target = ir_block(function, target)->successors[0];
    return target;
}

static bool still_turns(const PathWatch *watch, const NaturalLoop *loop) {
    const Block *header = ir_block(watch->function, loop->header);
    for (uint32_t i = header->predecessor_count; i--;)
        if (header->predecessors[i] < watch->block_count &&
            loop_contains(&watch->loops, loop, header->predecessors[i]))
            return true;
    return false;
}

static void mark_loop(PathWatch *watch, const NaturalLoop *loop, bool is_lost) {
    const OldBlock *header = &watch->blocks[loop->header];
    if (is_lost ? header->is_lost : header->is_skipped)
        return;
    for (uint32_t place = loop->first; place < loop->end; place++) {
        OldBlock *old = &watch->blocks[watch->loops.order[place]];
        *(is_lost ? &old->is_lost : &old->is_skipped) = true;
    }
}

static void add_at_anchor(PathWatch *watch, BlockId block, Note note) {
    IrFunction *function = watch->function;
    NoteId anchor = watch->blocks[block].anchor;
    NoteId added = ir_add_note(function, &(NoteList){0}, note);
    ir_note_at(function, added)->next = ir_note_at(function, anchor)->next;
    ir_note_at(function, anchor)->next = added;
}

static void check_edge(PathWatch *watch, BlockId from, uint32_t index) {
    OldBlock *old = &watch->blocks[from];
    BlockId target = old->successors[index], now = destination(watch, old, index);
    if (now == target)
        return;
    const NaturalLoop *loop = loop_of(&watch->loops, target);
    old->is_cut = true;
    if (loop->header == target && watch->loops.innermost[target]) {
        bool is_back_edge = loop_contains(&watch->loops, loop, from);
        if (!is_back_edge || !still_turns(watch, loop))
            mark_loop(watch, loop, is_back_edge);
    } else if (now && now < watch->block_count) { // it goes round who knows what
        add_at_anchor(watch, from, (Note){.kind = NOTE_LOSS});
    }
    if (old->successor_count > 1 &&
        ++watch->blocks[target].cut_entries == watch->blocks[target].predecessor_count &&
        loop_contains(&watch->loops, loop_of(&watch->loops, from), target))
        watch->blocks[target].is_lost = true;
}

// A block that was joined to its predecessor is left empty, and its notes live on there.
static bool is_dropped(const PathWatch *watch, const Postorder *reached, BlockId block) {
    IrFunction *function = watch->function;
    return !reached->discovery[block] &&
           (ir_block(function, block)->first || ir_notes_after(function, block, 0)->first);
}

// ---- Blurring

static void forget_assignments(PathWatch *watch, uint32_t first, uint32_t end, BlockId keeper,
                               bool blurs) {
    for (uint32_t i = first; i < end; i++) {
        Note *note = ir_note_at(watch->function, watch->notes.items[i]);
        if (blurs)
            ir_blur_note(note);
        Note copy = *note;
        ir_blur_note(&copy);
        if (copy.kind)
            add_at_anchor(watch, keeper, copy);
    }
}

static void blur_block(PathWatch *watch, BlockId id) {
    OldBlock *old = &watch->blocks[id];
    BlockId parent = watch->loops.dominators.nodes[id].parent;
    old->keeper = (old->is_lost || old->is_skipped) && parent ? watch->blocks[parent].keeper : id;
    if (old->keeper != id)
        forget_assignments(watch, old->first_note, old->end_note, old->keeper, old->is_lost);
    if (old->is_cut && !old->is_lost)
        forget_assignments(watch, old->first_edge_note, old->end_note, id, true);
}

void blur_lost_paths(PathWatch *watch) {
    const Dominators *dominators = &watch->loops.dominators;
    bool has_cuts = false;
    for (uint32_t place = 0; place < dominators->count; place++) {
        BlockId id = dominators->order[place];
        for (uint32_t i = 0; i < watch->blocks[id].successor_count; i++)
            check_edge(watch, id, i);
        has_cuts |= watch->blocks[id].is_cut;
    }
    if (has_cuts) {
        Postorder reached = find_postorder(watch->function, watch->scratch);
        for (uint32_t place = 0; place < dominators->count; place++) {
            BlockId id = dominators->order[place];
            watch->blocks[id].is_lost |= is_dropped(watch, &reached, id);
            blur_block(watch, id);
        }
    }
    VECTOR_FREE(watch->notes);
}
