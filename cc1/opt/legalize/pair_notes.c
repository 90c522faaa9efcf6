// Telling a debugger about pairs. Beside each assignment to a variable of 8 bytes that is ever
// given a pair go two more, one to each half of it. The first stays, for the times when the whole
// is known at once, as a constant is.
#include "cc1/ir/notes.h"
#include "cc1/opt/legalize/pairs.h"

// Both halves are 0 if the term is not a value that was split.
static Pair pair_assigned(const Pairing *pairing, Note note) {
    const Term *term = term_at(pairing->function, ir_resolve_term(pairing->function, note.term));
    return term->kind == TERM_VALUE && term->value < pairing->pair_count
               ? pairing->pairs[term->value]
               : (Pair){0};
}

// By fragment: the first of two new ones for its halves, or 0.
static FragmentId *make_halves(const Pairing *pairing, Arena *scratch) {
    IrFunction *function = pairing->function;
    FragmentId *halves = ARENA_ARRAY(scratch, FragmentId, function->notes->fragments.count);
    for (NoteId id = 1; id < function->notes->all.count; id++) {
        Note note = *ir_note_at(function, id);
        if (!is_assignment(&note) || halves[note.fragment] || !pair_assigned(pairing, note).low)
            continue;
        Fragment whole = *fragment_at(function, note.fragment);
        if (!whole.variable || whole.size != 2 * HALF_SIZE)
            continue;
        halves[note.fragment] =
            ir_new_fragment(function, (Fragment){whole.variable, whole.offset, HALF_SIZE});
        ir_new_fragment(function, (Fragment){whole.variable, whole.offset + HALF_SIZE, HALF_SIZE});
    }
    return halves;
}

static void copy_with_halves(const Pairing *pairing, const FragmentId *halves, NoteList *list,
                             Note note) {
    IrFunction *function = pairing->function;
    note.next = 0;
    ir_add_note(function, list, note);
    FragmentId first = is_assignment(&note) ? halves[note.fragment] : 0;
    Pair pair = first ? pair_assigned(pairing, note) : (Pair){0};
    for (unsigned is_high = 0; first && is_high < 2; is_high++) {
        note.fragment = first + is_high;
        note.term = pair.low ? ir_term_of(function, is_high ? pair.high : pair.low) : 0;
        ir_add_note(function, list, note);
    }
}

void describe_pairs(const Pairing *pairing, Arena *scratch) {
    IrFunction *function = pairing->function;
    size_t old_count = function->notes->fragments.count;
    const FragmentId *halves = make_halves(pairing, scratch);
    if (function->notes->fragments.count == old_count)
        return;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_GAP (value, function, block) {
            NoteList list = {0};
            FOR_EACH_NOTE (id, function, ir_notes_after(function, block, value))
                copy_with_halves(pairing, halves, &list, *ir_note_at(function, id));
            *ir_notes_after(function, block, value) = list;
        }
    }
}
