// Where each variable of optimised code is, at each instruction.
//
// The optimiser's notes (cc1/ir/notes.h) say which *value* a variable has. The allocator has put
// values in registers and slots, and moves them about. The two are followed separately, over the
// machine code as the allocator left it, and neither asks anything of the passes that made it:
//
//     code                  note        bindings            holdings
//     (entry)               n = %1      n = %1              %1 in rdi
//     movl %edi, %ebx                                       %1 in rdi and rbx
//     call f                                                %1 in rbx
//     addl $1, %ebx         m = %2      n = %1, m = %2      %2 in rbx
//
// At the end m is in rbx. Nothing holds n any longer, but it was a parameter, so the debugger can
// ask the caller what it passed. Where paths meet, only what is true on all of them is kept, and so
// a value is right or else it is not shown.
//
// steps.c      merges the notes and the instructions into one list for each block
// bindings.c   finds the term that each variable stands for
// holdings.c   finds the terms that each register and spill slot holds
// recipes.c    puts the two together, as a DWARF expression
// moments.c    records the outcome at each instruction
//
// The code is tidied afterwards. cc1/debug/locations.c reads the moments as it is printed.
#pragma once

#include "cc1/ir/notes.h"
#include "cc1/machine/machine.h"
#include "lib/base/map.h"

// ---- The outcome

// One operation of a DWARF expression. The address of a slot is a DW_OP_fbreg with the slot for its
// number, since the frame is not laid out yet.
typedef struct Operation {
    uint32_t code;
    uint32_t slot;
    union {
        int64_t number;
        const IrSymbol *symbol;
    };
} Operation;

// Kinds of memory, as bits.
enum { SPILL_SLOTS = 1, OTHER_MEMORY = 2 };

typedef struct Recipe {
    RegisterSet registers; // that it reads
    uint8_t memory;        // likewise
    bool is_place;         // it tells where the value is, and not what
    uint32_t length;
    Operation operations[];
} Recipe;

// The fragments that are known, in order.
typedef struct Snapshot {
    uint32_t count;
    struct Whereabouts {
        FragmentId fragment;
        const Recipe *recipe;
    } items[];
} Snapshot;

// What a call's argument registers held, as the caller can tell it while the callee runs.
typedef struct CallArgument {
    Register reg;
    const Recipe *recipe;
    struct CallArgument *next;
} CallArgument;

enum { MOST_NESTED_STATEMENTS = 4 };

// Just before one instruction.
typedef struct Moment {
    const Snapshot *snapshot;
    const Snapshot *during_call; // NULL unless it is a call
    CallArgument *arguments;
    RegisterSet written; // by the instruction
    uint32_t block;
    // The positions of the statements that begin here: more than one if each but the last is an
    // inlined call.
    uint32_t statement_count, statements[MOST_NESTED_STATEMENTS];
} Moment;

// Numbers each instruction's moment, from 1 in the order of the code. The function must have notes,
// and have just been allocated.
void track_variables(MachineFunction *machine);

bool same_recipe(const Recipe *first, const Recipe *second);

// ---- For the files of this folder

// A real register, or FIRST_VIRTUAL plus a spill slot; or 0.
typedef uint32_t Holder;

// Memory holds the result of a load that was not made, until anything is stored.
enum { IN_MEMORY = FIRST_VIRTUAL };

typedef enum StepKind {
    STEP_STATEMENT,   // at `position`
    STEP_ASSIGNMENT,  // of `term` to `fragment`
    STEP_LOSS,        // of every variable
    STEP_INSTRUCTION, // `instruction`
    STEP_STORE,       // the instruction before may have written memory
    STEP_DEFINITION,  // the instruction before put `size` bytes of `term` in `place`
} StepKind;

typedef struct Step {
    StepKind kind;
    TermId term;
    union {
        uint32_t position;
        FragmentId fragment;
        MachineInstruction *instruction;
        struct {
            Holder place;
            uint32_t size;
        };
    };
} Step;

// These bound the work for each instruction. Past them, some variables are not shown.
enum { MOST_BINDINGS = 96, MOST_HOLDINGS = 128 };

// In order of fragments. One that is not listed is not known.
typedef struct Bindings {
    uint32_t count;
    struct Binding {
        FragmentId fragment;
        TermId term;
    } * items;
} Bindings;

// The oldest come first.
typedef struct Holdings {
    uint32_t count;
    struct Holding {
        TermId term;
        Holder place;
        uint32_t size; // how many of the term's low bytes
    } * items;
} Holdings;

typedef struct TrackedBlock {
    MachineBlock *block;
    BlockId ir_block; // that begins here, or 0
    uint32_t first_step, end_step;
    uint32_t rank;    // in reverse postorder, from 1; or 0 if it cannot be reached
    uint32_t arrival; // if it ends in an IR jump: which operand of the phis that brings
    uint32_t successor_count, predecessor_count;
    struct TrackedBlock **successors, **predecessors;
    Bindings bindings_in, bindings_out;
    Holdings holdings_in;
    bool is_reached, is_pending; // for whichever of the two is being solved
} TrackedBlock;

typedef struct TrackedScope {
    uint32_t first_step, last_step; // of all its code; the first is greater if it has none
    uint32_t frame;                 // the nearest scope that is an inlined call, or 0
    uint32_t number, inner_count;   // those within it have the next numbers
} TrackedScope;

typedef struct Tracker {
    MachineFunction *machine;
    IrFunction *function;
    Arena *arena;
    VECTOR(Step) steps;
    TrackedBlock *blocks; // by their index
    TrackedBlock **order; // by rank, less one
    uint32_t reachable_count;
    TrackedScope *scopes;
    Map shared_terms;
    const Recipe *in_register[FIRST_VIRTUAL];
} Tracker;

// A function whose loops have not settled after this many sweeps knows nothing at their heads.
enum { MOST_SWEEPS = 16 };

// Whether the fragment is of a variable whose scope has code on both sides of the step.
static inline bool is_in_scope(const Tracker *tracker, FragmentId fragment, uint32_t step) {
    uint32_t variable = fragment_at(tracker->function, fragment)->variable;
    if (!variable)
        return false;
    const TrackedScope *scope =
        &tracker->scopes[tracker->function->variables.items[variable - 1].scope];
    return scope->first_step <= step && step <= scope->last_step;
}

// terms.c

// The one term that is equal to this.
TermId shared_term(Tracker *tracker, Term term);
TermId constant_term(Tracker *tracker, int64_t integer);
// The operation that gives the term, even if that is still an instruction's; or the term as it is.
Term unfold_term(Tracker *tracker, TermId id);
// For the operation of an instruction that was moved further down: that instruction's result.
TermId computed_form(Tracker *tracker, TermId id, unsigned size);
// The simplest term whose low `size` bytes are the same.
TermId low_part(Tracker *tracker, TermId id, unsigned size);

// steps.c
void list_steps(Tracker *tracker);
Holder place_of(const Operand *operand);

// graph.c
void link_tracked_blocks(Tracker *tracker);

// bindings.c
void solve_bindings(Tracker *tracker);
TermId binding_of(const Bindings *bindings, FragmentId fragment);
// Here and below, what is changed must have room for the most that there may be.
void copy_bindings(Bindings *to, const Bindings *from);
void bind_step(Tracker *tracker, Bindings *bindings, uint32_t number);

// holdings.c
void solve_holdings(Tracker *tracker);
void copy_holdings(Holdings *to, const Holdings *from);
void hold_step(Holdings *holdings, const Step *step);

// recipes.c. Both give NULL if the value is lost.
const Recipe *find_recipe(Tracker *tracker, const Holdings *holdings, TermId term, unsigned size);
const Recipe *find_value_recipe(Tracker *tracker, const Holdings *holdings, TermId term,
                                unsigned size);
