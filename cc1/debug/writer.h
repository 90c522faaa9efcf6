// What the files that write debug information share. Each function's entries are made when its code
// ends, and those of types and of objects at file scope when the file does.
#pragma once

#include "cc1/debug/debug.h"
#include "cc1/debug/locations.h"

// What is gathered about one IrScope. The lists are of indexes, and end with 0.
typedef struct ScopeState {
    CodeRanges ranges;
    uint32_t depth;
    uint32_t first_child, next_sibling;
    uint32_t first_variable; // its index plus one
    bool has_named_variable;
} ScopeState;

// The code at the start of a function that builds the frame and stores parameters in their slots.
typedef struct Prologue {
    const MachineInstruction *last; // NULL if a debugger needs to be told nothing
    CodeLabel end;                  // after that instruction, or 0
    bool has_just_ended;
} Prologue;

struct DebugWriter {
    Dwarf dwarf;
    const char *folder; // of the compilation
    size_t id_offset;   // in a split unit, of the number that ties it to its skeleton
    CodeRanges functions;
    VECTOR(DebugFunction *) inlined;

    // The function being written.
    const MachineFunction *machine;
    const IrFunction *function;
    Prologue prologue;
    Locations locations; // if it has notes
    VECTOR(ScopeState) scopes;
    VECTOR(uint32_t) next_variable; // in the same scope, as an index plus one
    uint32_t scope, position;       // of the latest instruction
    SourceLine line;                // of the latest .loc
    bool is_within_statement;       // that .loc began none; the assembler remembers this
    bool is_at_jump_target;         // at -O0 or -Og
    size_t placed_labels;
};

static inline bool describes_variables(void) {
    return options.debug_level >= 2;
}

// prologue.c
Prologue find_prologue(const MachineFunction *function);

// macros.c
void write_macros(Dwarf *dwarf, DebugSection *section);

// functions.c
void write_function_entry(DebugWriter *writer);
void write_inlined_functions(DebugWriter *writer);

// variables.c
void write_local(DebugWriter *writer, const IrVariable *local);
// The caller ends the entry. One that is given no location is shown as optimised out.
EntryOffset begin_variable(Dwarf *dwarf, const DebugVariable *variable);
