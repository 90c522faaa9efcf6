#include "cc1/ir/copy_notes.h"

#include "cc1/ir/edit.h"

// A term of more operations than this is given up. It would be too long for the debugger anyway.
enum { MOST_OPERATIONS = 24 };

// ---- To another function

typedef struct NoteCopier {
    Copier *copier;
    const uint32_t *scopes;
    FragmentId *fragments; // 0 for one of a variable that was left out
    const uint32_t *variables;
    TermId *terms; // what each has become, plus 1
} NoteCopier;

static FragmentId copy_fragment(NoteCopier *notes, FragmentId id) {
    Fragment fragment = *fragment_at(notes->copier->from, id);
    if (notes->fragments[id] || (fragment.variable && !notes->variables[fragment.variable - 1]))
        return notes->fragments[id];
    if (fragment.variable)
        fragment.variable = notes->variables[fragment.variable - 1];
    return notes->fragments[id] = ir_new_fragment(notes->copier->to, fragment);
}

static TermId copy_term(NoteCopier *notes, TermId id, unsigned depth);

static TermId translate_term(NoteCopier *notes, Term term, unsigned depth) {
    const Copier *copier = notes->copier;
    if (term.kind == TERM_VALUE)
        return ir_term_of(copier->to, copier->values[term.value]);
    if (term.opcode == IR_PARAMETER && copier->arguments)
        return ir_term_of(copier->to, copier->arguments[term.integer]);
    if (term.kind == TERM_FRAGMENT)
        term.fragment = copy_fragment(notes, term.fragment);
    else if (term.opcode == IR_SLOT && !(term.slot = copier->slots[term.slot]))
        return 0;
    for (uint32_t i = 0; i < term.operand_count; i++)
        if (!(term.operands[i] = copy_term(notes, term.operands[i], depth + 1)))
            return 0;
    if (term.opcode == IR_LOAD) // each inlined copy is a load of its own
        term.integer = (int64_t)copier->to->notes->terms.count;
    return ir_new_term(copier->to, term);
}

static TermId copy_term(NoteCopier *notes, TermId id, unsigned depth) {
    id = ir_resolve_term(notes->copier->from, id);
    if (!id || depth > MOST_OPERATIONS)
        return 0;
    if (!notes->terms[id])
        notes->terms[id] = 1 + translate_term(notes, *term_at(notes->copier->from, id), depth);
    return notes->terms[id] - 1;
}

// False if the note is of something that was left out.
static bool translate_note(NoteCopier *notes, Note *note) {
    Copier *copier = notes->copier;
    if (is_assignment(note)) {
        note->fragment = copy_fragment(notes, note->fragment);
        note->term = note->fragment ? copy_term(notes, note->term, 0) : 0;
        return note->fragment;
    }
    if (note->kind == NOTE_READ)
        return (note->term = copy_term(notes, note->term, 0)) != 0;
    if (note->kind != NOTE_STATEMENT)
        return note->kind;
    Position place = copier->from->positions.items[note->position];
    if (!notes->scopes[place.scope])
        return false;
    uint32_t *position = &copier->positions[note->position];
    if (!*position) {
        *position = copier->to->positions.count;
        place.scope = notes->scopes[place.scope] - 1;
        VECTOR_PUSH(copier->to->positions, place);
    }
    note->position = *position;
    return true;
}

// An instruction that was left out, as a parameter may be, leaves its notes to the one before.
static void copy_block_notes(NoteCopier *notes, BlockId block) {
    const Copier *copier = notes->copier;
    IrFunction *from = (IrFunction *)copier->from, *to = copier->to;
    BlockId copy = copier->blocks[block];
    Value latest = 0;
    FOR_EACH_GAP (value, from, block) {
        if (value && ir_at(to, copier->values[value])->block == copy)
            latest = copier->values[value];
        FOR_EACH_NOTE (id, from, ir_notes_after(from, block, value)) {
            Note note = *ir_note_at(from, id);
            if (translate_note(notes, &note))
                ir_add_note(to, ir_notes_after(to, copy, latest), note);
        }
    }
}

void ir_copy_notes(Copier *copier, const uint32_t *scopes, const uint32_t *variables) {
    const IrFunction *from = copier->from;
    NoteCopier notes = {copier, scopes, .variables = variables};
    bool has_notes = from->notes && copier->to->notes;
    if (has_notes) {
        notes.fragments = ARENA_ARRAY(copier->scratch, FragmentId, from->notes->fragments.count);
        copier->to->notes->has_moved_stores |= from->notes->has_moved_stores;
        notes.terms = ARENA_ARRAY(copier->scratch, TermId, from->notes->terms.count);
        FOR_EACH_BLOCK (block, from)
            copy_block_notes(&notes, block);
    }
    for (SlotId slot = 1; from->notes && slot < from->slots.count; slot++) {
        FragmentId fragment = from->slots.items[slot].fragment;
        if (fragment && copier->slots[slot])
            copier->to->slots.items[copier->slots[slot]].fragment =
                has_notes ? copy_fragment(&notes, fragment) : 0;
    }
}

// ---- Within one function

// Replaces the values of some regions in a term.
typedef struct Rewriter {
    IrFunction *function;
    const BlockId *regions;
    size_t block_count;
    BlockId region;      // of the note
    const Value *values; // when duplicating: what the region's values have become
    TermId *names;       // when isolating: by Value, the term of the fragment that names it
    unsigned operations;
} Rewriter;

static BlockId region_at(const Rewriter *rewriter, BlockId block) {
    return block < rewriter->block_count ? rewriter->regions[block] : 0;
}

// Every definition of the value will assign it to one fragment, as if that were a variable.
static TermId name_value(Rewriter *rewriter, Value value) {
    IrFunction *function = rewriter->function;
    if (rewriter->names[value])
        return rewriter->names[value];
    IrType type = ir_type_of(function, value);
    FragmentId fragment = ir_new_fragment(function, (Fragment){.size = ir_size(type)});
    Note note = {NOTE_ASSIGNMENT, .fragment = fragment, .term = ir_term_of(function, value)};
    if (ir_opcode(function, value) == IR_PHI)
        ir_add_first_note(function, ir_at(function, value)->block, note);
    else
        ir_add_note(function, ir_notes_after(function, 0, value), note);
    return rewriter->names[value] =
               ir_new_term(function, (Term){TERM_FRAGMENT, .type = type, .fragment = fragment});
}

static TermId rewrite_term(Rewriter *rewriter, TermId id) {
    IrFunction *function = rewriter->function;
    id = ir_resolve_term(function, id);
    Term term = *term_at(function, id);
    if (term.kind == TERM_VALUE) {
        BlockId region = region_at(rewriter, ir_at(function, term.value)->block);
        if (rewriter->values)
            return region == rewriter->region ? ir_term_of(function, rewriter->values[term.value])
                                              : id;
        return region && region != rewriter->region ? name_value(rewriter, term.value) : id;
    }
    if (term.operand_count && ++rewriter->operations > MOST_OPERATIONS)
        return 0;
    bool has_changed = false;
    for (uint32_t i = 0; i < term.operand_count; i++) {
        TermId old = ir_resolve_term(function, term.operands[i]);
        if (!(term.operands[i] = rewrite_term(rewriter, old)))
            return 0;
        has_changed |= term.operands[i] != old;
    }
    return has_changed ? ir_new_term(function, term) : id;
}

static Note rewritten(Rewriter *rewriter, NoteId id) {
    rewriter->operations = 0;
    TermId term = rewrite_term(rewriter, ir_note_at(rewriter->function, id)->term);
    Note note = *ir_note_at(rewriter->function, id);
    note.term = term;
    return note;
}

void ir_isolate_notes(IrFunction *function, const BlockId *regions, size_t block_count,
                      Arena *scratch) {
    Rewriter rewriter = {function, regions, block_count,
                         .names = ARENA_ARRAY(scratch, TermId, function->instructions.count)};
    FOR_EACH_BLOCK (block, function) {
        rewriter.region = region_at(&rewriter, block);
        FOR_EACH_GAP (value, function, block) {
            FOR_EACH_NOTE (id, function, ir_notes_after(function, block, value)) {
                if (rewriter.region && ir_note_at(function, id)->kind == NOTE_READ)
                    ir_blur_note(ir_note_at(function, id)); // its copies could not be told apart
                TermId term = ir_note_at(function, id)->term ? rewritten(&rewriter, id).term : 0;
                ir_note_at(function, id)->term = term;
            }
        }
    }
}

void ir_duplicate_notes(IrFunction *function, BlockId block, BlockId copy, const BlockId *regions,
                        size_t block_count, const Value *values) {
    Rewriter rewriter = {function, regions, block_count, regions[block], .values = values};
    FOR_EACH_GAP (value, function, block) {
        FOR_EACH_NOTE (id, function, ir_notes_after(function, block, value)) {
            Note note = rewritten(&rewriter, id);
            if (note.kind)
                ir_add_note(function, ir_notes_after(function, copy, value ? values[value] : 0),
                            note);
        }
    }
}
