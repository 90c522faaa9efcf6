// A list of notes hangs from the instruction that it follows, so a new instruction goes after the
// notes that are already at its place. Those that follow a terminator lie on its edges.
#include "cc1/ir/notes.h"

#include "cc1/ir/edit.h"

// More than this are not kept on one block's edges, since each edit of an edge looks at them all.
enum { MOST_EDGE_NOTES = 64 };

void ir_begin_notes(IrFunction *function) {
    Notes *notes = function->notes = allocate_zeroed(1, sizeof *notes);
    VECTOR_ZERO(notes->all, 1);
    VECTOR_ZERO(notes->terms, 1);
    VECTOR_ZERO(notes->fragments, 1);
}

void ir_free_notes(IrFunction *function) {
    Notes *notes = function->notes;
    if (!notes)
        return;
    VECTOR_FREE(notes->all);
    VECTOR_FREE(notes->terms);
    VECTOR_FREE(notes->fragments);
    VECTOR_FREE(notes->by_value);
    VECTOR_FREE(notes->by_block);
    free(notes);
    function->notes = NULL;
}

FragmentId ir_new_fragment(IrFunction *function, Fragment fragment) {
    VECTOR_PUSH(function->notes->fragments, fragment);
    return function->notes->fragments.count - 1;
}

// Lengthens a table with zeros.
#define EXTEND(table, total)                                                                       \
    (VECTOR_RESERVE(table, total),                                                                 \
     memset((table).items + (table).count, 0, ((total) - (table).count) * sizeof *(table).items),  \
     (table).count = (total))

static ValueNotes *notes_of(IrFunction *function, Value value) {
    Notes *notes = function->notes;
    if (value >= notes->by_value.count)
        EXTEND(notes->by_value, function->instructions.count);
    return &notes->by_value.items[value];
}

// ---- Terms

TermId ir_new_term(IrFunction *function, Term term) {
    VECTOR_PUSH(function->notes->terms, term);
    return function->notes->terms.count - 1;
}

TermId ir_resolve_term(const IrFunction *function, TermId term) {
    TermId last = term;
    while (term_at(function, last)->kind == TERM_SAME)
        last = term_at(function, last)->operands[0];
    while (term != last) { // shorten the way for the next user
        TermId next = term_at(function, term)->operands[0];
        term_at(function, term)->operands[0] = last;
        term = next;
    }
    return term_at(function, last)->kind ? last : 0;
}

static Term floating_term(const Instruction *instruction) {
    if (ir_is_wide(instruction->type) || instruction->opcode == IR_UNDEFINED ||
        instruction->opcode == IR_LABEL)
        return (Term){0};
    return (Term){TERM_OPERATION, instruction->opcode, instruction->type,
                  .integer = instruction->integer};
}

TermId ir_term_of(IrFunction *function, Value value) {
    ValueNotes *notes = notes_of(function, value);
    const Instruction *instruction = ir_at(function, value);
    if (!notes->term && instruction->opcode != IR_NOTHING)
        notes->term = ir_new_term(
            function, ir_has(instruction, OP_FLOATING)
                          ? floating_term(instruction)
                          : (Term){TERM_VALUE, .type = instruction->type, .value = value});
    return ir_resolve_term(function, notes->term);
}

Term ir_operation_of(IrFunction *function, Value value) {
    const Instruction *instruction = ir_at(function, value);
    if (instruction->opcode == IR_PARAMETER && !instruction->is_high_half)
        return parameter_term(instruction->type, instruction->index);
    if (!ir_has(instruction, OP_PURE) || ir_has(instruction, OP_QUESTION) ||
        ir_is_wide(instruction->type) || instruction->operand_count > MOST_TERM_OPERANDS)
        return (Term){0};
    Term term = {TERM_OPERATION, instruction->opcode, instruction->type, instruction->condition,
                 .operand_count = instruction->operand_count};
    for (uint32_t i = 0; i < term.operand_count; i++)
        if (!(term.operands[i] = ir_term_of(function, ir_operands(instruction)[i])))
            return (Term){0};
    return term;
}

// Two loads from one address may differ, so each has a number, which no other term of its function
// has.
static Term load_operation(IrFunction *function, Value value) {
    const Instruction *load = ir_at(function, value);
    TermId address = ir_term_of(function, address_of(load));
    return address && load->block && !load->flags
               ? (Term){TERM_OPERATION,     IR_LOAD,
                        load->type,         .operands = {address},
                        .operand_count = 1, .integer = -(int64_t)value}
               : (Term){0};
}

// Its users may be deleted after it, and want it as an operand.
void notes_delete(IrFunction *function, Value value) {
    bool is_load = ir_opcode(function, value) == IR_LOAD;
    bool is_repeatable = is_load || ir_opcode(function, value) == IR_PARAMETER ||
                         ir_has(ir_at(function, value), OP_PURE);
    if (ir_opcode(function, value) == IR_NOTHING ||
        (!notes_of(function, value)->term && !is_repeatable))
        return;
    Term operation = is_load ? load_operation(function, value) : ir_operation_of(function, value);
    TermId *term = &notes_of(function, value)->term;
    if (*term)
        *term_at(function, *term) = operation;
    else
        *term = ir_new_term(function, operation);
    Note read = {NOTE_READ, .term = *term};
    if (is_load && operation.kind)
        ir_add_note(function, ir_notes_before(function, value), read);
}

void notes_replace(IrFunction *function, Value value, Value replacement) {
    bool is_alike = ir_type_of(function, value) == ir_type_of(function, replacement);
    TermId heir = is_alike ? ir_term_of(function, replacement) : 0;
    TermId *term = &notes_of(function, value)->term;
    if (!*term)
        *term = heir;
    else if (*term != heir)
        *term_at(function, *term) = (Term){TERM_SAME, .operands = {heir}};
}

// ---- Lists

NoteList *ir_notes_after(IrFunction *function, BlockId block, Value value) {
    Notes *notes = function->notes;
    if (value)
        return &notes_of(function, value)->after;
    if (block >= notes->by_block.count)
        EXTEND(notes->by_block, function->blocks.count);
    return &notes->by_block.items[block];
}

NoteList *ir_notes_before(IrFunction *function, Value value) {
    const Instruction *instruction = ir_at(function, value);
    return ir_notes_after(function, instruction->block, instruction->previous);
}

static NoteList *edge_notes(IrFunction *function, BlockId block) {
    return ir_notes_after(function, block, ir_block(function, block)->last);
}

static NoteList take(NoteList *list) {
    NoteList taken = *list;
    *list = (NoteList){0};
    return taken;
}

static void append(IrFunction *function, NoteList *list, NoteList more) {
    if (!more.first)
        return;
    *(list->last ? &ir_note_at(function, list->last)->next : &list->first) = more.first;
    list->last = more.last;
}

static void prepend(IrFunction *function, NoteList *list, NoteList more) {
    append(function, &more, *list);
    *list = more;
}

NoteId ir_add_note(IrFunction *function, NoteList *list, Note note) {
    NoteId id = function->notes->all.count;
    note.next = 0;
    VECTOR_PUSH(function->notes->all, note);
    append(function, list, (NoteList){id, id});
    return id;
}

void ir_add_first_note(IrFunction *function, BlockId block, Note note) {
    NoteList alone = {0};
    ir_add_note(function, &alone, note);
    prepend(function, ir_notes_after(function, block, 0), alone);
}

void ir_blur_note(Note *note) {
    if (note->kind == NOTE_STATEMENT || note->kind == NOTE_READ)
        note->kind = NOTE_NOTHING;
    else if (is_assignment(note))
        *note = (Note){NOTE_ASSIGNMENT, note->next, note->edge, .fragment = note->fragment};
}

static void blur_list(IrFunction *function, NoteList list) {
    FOR_EACH_NOTE (note, function, &list)
        ir_blur_note(ir_note_at(function, note));
}

// ---- Instructions that come and go

// A terminator's own notes have gone with its edges.
void notes_unlink(IrFunction *function, Value value) {
    const Instruction *instruction = ir_at(function, value);
    if (ir_has(instruction, OP_WRITES) && instruction->opcode != IR_CALL) {
        Value address = address_of(instruction);
        if (ir_opcode(function, address) == IR_ADD)
            address = left_of(ir_at(function, address));
        // A slot that loses a store is dead or stale, and then its address is not given.
        function->notes->has_moved_stores |= ir_opcode(function, address) != IR_SLOT;
    }
    NoteList following = take(&notes_of(function, value)->after);
    if (following.first && !ir_has(ir_at(function, value), OP_TERMINATOR))
        append(function, ir_notes_before(function, value), following);
}

void notes_move_tail(IrFunction *function, Value first, BlockId to) {
    NoteList leading = take(ir_notes_before(function, first));
    append(function, ir_notes_after(function, to, ir_block(function, to)->last), leading);
}

// A slot that has lost a store has lost an assignment too.
static FragmentId fragment_in(const IrFunction *function, SlotId id) {
    const Slot *slot = &function->slots.items[id];
    return function->notes && !slot->is_stale ? slot->fragment : 0;
}

void ir_note_store(IrFunction *function, Value store, SlotId slot) {
    FragmentId fragment = fragment_in(function, slot);
    if (!fragment)
        return;
    Value value = stored_value_of(ir_at(function, store));
    Note note = {NOTE_ASSIGNMENT, .fragment = fragment, .term = ir_term_of(function, value)};
    fragment_at(function, fragment)->size = ir_size(ir_type_of(function, value));
    ir_add_note(function, ir_notes_before(function, store), note);
}

void ir_note_phi(IrFunction *function, Value phi, SlotId slot) {
    FragmentId fragment = fragment_in(function, slot);
    if (fragment)
        ir_add_first_note(
            function, ir_at(function, phi)->block,
            (Note){NOTE_REMINDER, .fragment = fragment, .term = ir_term_of(function, phi)});
}

void ir_note_split(IrFunction *function, SlotId whole, SlotId part, uint64_t offset) {
    FragmentId fragment = fragment_in(function, whole);
    if (!fragment)
        return;
    Fragment outer = *fragment_at(function, fragment);
    Slot *slot = &function->slots.items[part];
    slot->fragment =
        ir_new_fragment(function, (Fragment){outer.variable, outer.offset + offset, slot->size});
}

void ir_forget_lost_parameters(IrFunction *function) {
    for (TermId id = 1; function->notes && id < function->notes->terms.count; id++)
        if (term_at(function, id)->opcode == IR_PARAMETER)
            *term_at(function, id) = (Term){0};
}

void ir_note_late_work(IrFunction *function, Value first, Value last) {
    if (!function->notes)
        return;
    function->notes->has_moved_stores = true;
    // Phis take no time, so the notes before them and among them also come just before the work.
    Value value = first;
    do {
        NoteList leading = take(ir_notes_before(function, value));
        prepend(function, &notes_of(function, last)->after, leading);
        value = ir_at(function, value)->previous;
    } while (ir_opcode(function, value) == IR_PHI);
}

void ir_forget_statements(IrFunction *function, Value first, Value last) {
    for (Value value = first; function->notes && value != last;
         value = ir_at(function, value)->next)
        FOR_EACH_NOTE (note, function, &notes_of(function, value)->after)
            if (ir_note_at(function, note)->kind == NOTE_STATEMENT)
                ir_note_at(function, note)->kind = NOTE_NOTHING;
}

// ---- Edges

static NoteList take_from_edge(IrFunction *function, BlockId block, uint32_t index) {
    NoteList all = take(edge_notes(function, block)), taken = {0}, left = {0};
    for (NoteId note = all.first, next; note; note = next) {
        next = ir_note_at(function, note)->next;
        ir_note_at(function, note)->next = 0;
        append(function, ir_note_at(function, note)->edge == index ? &taken : &left,
               (NoteList){note, note});
    }
    *edge_notes(function, block) = left;
    return taken;
}

static void put_on_edge(IrFunction *function, BlockId block, uint32_t index, NoteList list) {
    FOR_EACH_NOTE (note, function, &list)
        ir_note_at(function, note)->edge = index;
    append(function, edge_notes(function, block), list);
}

static bool ends_in_terminator(const IrFunction *function, BlockId block) {
    return ir_has(ir_terminator(function, block), OP_TERMINATOR);
}

void notes_remove_edge(IrFunction *function, BlockId block, uint32_t index, uint32_t last) {
    if (!ends_in_terminator(function, block) || !edge_notes(function, block)->first)
        return;
    take_from_edge(function, block, index);
    put_on_edge(function, block, index, take_from_edge(function, block, last));
}

void notes_become_jump(IrFunction *function, BlockId block) {
    NoteList list = take(edge_notes(function, block));
    append(function, ir_notes_before(function, ir_block(function, block)->last), list);
}

void ir_note_twin_edges(IrFunction *function, BlockId block, uint32_t removed, uint32_t twin) {
    if (!function->notes)
        return;
    NoteList both = take_from_edge(function, block, twin);
    append(function, &both, take_from_edge(function, block, removed));
    blur_list(function, both);
    put_on_edge(function, block, twin, both);
}

static unsigned count_up_to(const IrFunction *function, NoteList list, unsigned most) {
    unsigned count = 0;
    for (NoteId note = list.first; note && count < most; note = ir_note_at(function, note)->next)
        count++;
    return count;
}

static bool has_room_on_edges(IrFunction *function, const Block *block, NoteList list) {
    unsigned count = count_up_to(function, list, MOST_EDGE_NOTES);
    if (count * block->predecessor_count >= 2 * MOST_EDGE_NOTES)
        return false;
    for (uint32_t i = 0; i < block->predecessor_count; i++)
        if (count + count_up_to(function, *edge_notes(function, block->predecessors[i]),
                                MOST_EDGE_NOTES) >=
            MOST_EDGE_NOTES)
            return false;
    return true;
}

// The notes go where just the same paths will pass them: to the start of the next block, or else
// onto each edge that led here. Failing that, more paths pass them, and they can say little.
void ir_note_bypass(IrFunction *function, BlockId id) {
    NoteList list = function->notes ? take(ir_notes_after(function, id, 0)) : (NoteList){0};
    if (!list.first)
        return;
    const Block *block = ir_block(function, id);
    BlockId target = block->successors[0];
    bool is_only_way = ir_block(function, target)->predecessor_count == 1;
    if (is_only_way || !has_room_on_edges(function, block, list)) {
        if (!is_only_way)
            blur_list(function, list);
        prepend(function, ir_notes_after(function, target, 0), list);
        return;
    }
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        NoteList copy = {0};
        FOR_EACH_NOTE (note, function, &list)
            if (ir_note_at(function, note)->kind)
                ir_add_note(function, &copy, *ir_note_at(function, note));
        put_on_edge(function, block->predecessors[i], block->departures[i], copy);
        if (ir_terminator(function, block->predecessors[i])->opcode == IR_JUMP)
            notes_become_jump(function, block->predecessors[i]);
    }
}

void ir_settle_edge_notes(IrFunction *function) {
    FOR_EACH_BLOCK (id, function) {
        while (edge_notes(function, id)->first) {
            uint32_t index = ir_note_at(function, edge_notes(function, id)->first)->edge;
            BlockId target = ir_block(function, id)->successors[index];
            NoteList list = take_from_edge(function, id, index);
            if (ir_block(function, target)->predecessor_count > 1)
                blur_list(function, list);
            prepend(function, ir_notes_after(function, target, 0), list);
        }
    }
}
