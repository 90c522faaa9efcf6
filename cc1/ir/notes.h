// What a debugger is to be told about optimised code. Once a variable has left its slot, the IR no
// longer says which value is the variable's, nor where one statement ends and the next begins. So
// under -g both are written down as *notes*, which stand between the instructions:
//
//     int gap = high - low;               statement, line 4
//     int twice = 2 * gap;                %3 = subtract %2, %1
//     return gap + 1;                     gap = %3
//                                         statement, line 5
//                                         twice = multiply(%3, 2)
//                                         statement, line 6
//                                         %5 = add %3, 1
//
// Notes are not instructions. They are kept in tables of their own, where no pass looks, so they
// cannot keep a value alive or count towards a size: -g changes no code. The functions of edit.h
// keep them true. A note stays where it is when the instructions around it move or go.
//
// An assignment names a *term*. That is at first just an IR value. If the value is replaced, the
// term follows; if it is deleted, as the multiplication was above, the term becomes the operation
// itself, which the debugger can carry out. cc1/debug/tracking.h tells the rest of the story.
#pragma once

#include "cc1/ir/ir.h"

typedef uint32_t TermId;     // 0 is the term that is not known
typedef uint32_t NoteId;     // 0 is no note
typedef uint32_t FragmentId; // 0 is no fragment

// Some bytes of a variable, which have or had a slot of their own. A fragment of no variable gives
// a name to a value that has several definitions, since its block was duplicated.
typedef struct Fragment {
    uint32_t variable; // 1 + an index into the function's variables, or 0
    uint32_t offset, size;
} Fragment;

typedef enum TermKind {
    TERM_UNKNOWN,
    TERM_VALUE,     // the result of the instruction `value`
    TERM_OPERATION, // `opcode` on the operands; for a constant or an address there are none
    TERM_FRAGMENT,  // what `fragment` was last assigned
    TERM_SAME,      // stands for its first operand
    TERM_MEETING,   // see cc1/debug/bindings.c
} TermKind;

enum { MOST_TERM_OPERANDS = 3 };

typedef struct Term {
    uint8_t kind, opcode, type, condition;
    Value value;
    TermId operands[MOST_TERM_OPERANDS];
    uint32_t operand_count;
    union {
        int64_t integer;
        IrSymbol *symbol;
        SlotId slot;
        FragmentId fragment;
    };
} Term;

typedef enum NoteKind {
    NOTE_NOTHING,
    NOTE_STATEMENT,  // the code at `position` begins here
    NOTE_ASSIGNMENT, // from here on, `fragment` is `term`
    NOTE_REMINDER,   // the same, but it tells nothing new: the term is the fragment's phi
    NOTE_READ,       // `term` is a load that stood here, and was deleted
    NOTE_LOSS,       // no variable is known any longer
} NoteKind;

typedef struct Note {
    NoteKind kind;
    NoteId next;
    uint32_t edge; // after a terminator: the index of the successor that it is on the way to
    union {
        uint32_t position;
        FragmentId fragment;
    };
    TermId term;
} Note;

typedef struct NoteList {
    NoteId first, last;
} NoteList;

typedef struct ValueNotes {
    NoteList after;
    TermId term; // that stands for the value, once one has been asked for
} ValueNotes;

struct Notes {
    VECTOR(Note) all;
    VECTOR(Term) terms;
    VECTOR(Fragment) fragments;
    VECTOR(ValueNotes) by_value; // these two grow when they are asked
    VECTOR(NoteList) by_block;   // the notes before its first instruction
    bool has_moved_stores; // or removed them: a load cannot be repeated, since memory may differ
};

// Everything here but these two needs a function that has notes.
void ir_begin_notes(IrFunction *function);
void ir_free_notes(IrFunction *function);

static inline Note *ir_note_at(const IrFunction *function, NoteId note) {
    return &function->notes->all.items[note];
}

static inline Term *term_at(const IrFunction *function, TermId term) {
    return &function->notes->terms.items[term];
}

static inline Fragment *fragment_at(const IrFunction *function, FragmentId fragment) {
    return &function->notes->fragments.items[fragment];
}

static inline bool is_assignment(const Note *note) {
    return note->kind == NOTE_ASSIGNMENT || note->kind == NOTE_REMINDER;
}

FragmentId ir_new_fragment(IrFunction *function, Fragment fragment);

// ---- Terms

TermId ir_new_term(IrFunction *function, Term term);

// Neither gives a TERM_SAME, and both give 0 for a term that is not known.
TermId ir_term_of(IrFunction *function, Value value);
TermId ir_resolve_term(const IrFunction *function, TermId term);

// What the function was passed, whether or not an instruction still receives it.
static inline Term parameter_term(IrType type, uint32_t index) {
    return (Term){TERM_OPERATION, IR_PARAMETER, type, .integer = index};
}

// The operation that the instruction does, or TERM_UNKNOWN if it is not one that can be repeated.
Term ir_operation_of(IrFunction *function, Value value);

// ---- Lists. A pointer to one is good only until the next is asked for.

// Those that follow the instruction or, if that is 0, that begin the block.
NoteList *ir_notes_after(IrFunction *function, BlockId block, Value value);
NoteList *ir_notes_before(IrFunction *function, Value value);

NoteId ir_add_note(IrFunction *function, NoteList *list, Note note);
void ir_add_first_note(IrFunction *function, BlockId block, Note note);

#define FOR_EACH_NOTE(note, function, list)                                                        \
    for (NoteId note = (list)->first; note; note = ir_note_at(function, note)->next)

// Every place in the block that notes may follow: first 0, and then each instruction.
#define FOR_EACH_GAP(value, function, block)                                                       \
    for (Value value = 0, more_ = 1; more_;                                                        \
         more_ = value = value ? ir_at(function, value)->next : ir_block(function, block)->first)

// Makes the note true even if it is passed when it should not be: an assignment is then of an
// unknown value, and a statement is not mentioned.
void ir_blur_note(Note *note);

// ---- For passes. These do nothing to a function without notes.

// Says that the store, which is about to go, was an assignment if its slot is a variable's.
void ir_note_store(IrFunction *function, Value store, SlotId slot);
void ir_note_phi(IrFunction *function, Value phi, SlotId slot);
void ir_note_split(IrFunction *function, SlotId whole, SlotId part, uint64_t offset);

// For a function that is to call itself by jumping, without the arguments that it does not use.
void ir_forget_lost_parameters(IrFunction *function);

// For stores that were put off: the code from `first` to `last` finishes the statements before it.
void ir_note_late_work(IrFunction *function, Value first, Value last);
// Nothing is to stop between these two instructions of one block, where memory is out of date.
void ir_forget_statements(IrFunction *function, Value first, Value last);

// The block, which holds only a jump, is about to be taken out of every path through it.
void ir_note_bypass(IrFunction *function, BlockId id);
// One of the block's edges is about to be removed because its twin leads to the same place.
void ir_note_twin_edges(IrFunction *function, BlockId block, uint32_t removed, uint32_t twin);

// ---- For edit.c and ir.c

void notes_unlink(IrFunction *function, Value value);
void notes_delete(IrFunction *function, Value value);
void notes_replace(IrFunction *function, Value value, Value replacement);
void notes_remove_edge(IrFunction *function, BlockId block, uint32_t index, uint32_t last);
void notes_become_jump(IrFunction *function, BlockId block);
void notes_move_tail(IrFunction *function, Value first, BlockId to);

// Moves the notes on each edge into a block, for the back end.
void ir_settle_edge_notes(IrFunction *function);
