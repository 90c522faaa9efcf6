// The texts being read.
//
// A source is a file, or the expansion of a macro or of .rept. All stay in memory to the end, so a
// place is just a pointer to a character. Lines are counted only when a number is wanted.
#pragma once

#include "lib/base/vector.h"
#include "lib/diag/diag.h"

typedef struct Assembler Assembler;

// A line such as `# 12 "start.S"` from the preprocessor, which renames the lines after it.
typedef struct LineMarker {
    const char *at;   // the start of the next line
    const char *file; // NULL to go back to the true name and numbers
    int64_t shift;    // the line's new number, less its true one
} LineMarker;

typedef struct Source {
    const char *text, *end; // followed by FILE_PADDING zero bytes
    const char *name;       // of the file that the text is from
    uint32_t first_line;
    uint32_t copies;         // of the same lines, in an expansion: more than 1 for .irp
    uint32_t lines_per_copy; // if there are several
    bool is_expansion;
    const char *macro; // the name of the one that was expanded, if any
    struct Source *parent;
    const char *use, *resume; // in the parent: the statement that began this, and what follows it
    unsigned depth;
    uint32_t passes, repeats; // how many times to read it: in all, and after this one
    uint32_t size_before;     // `expanded_size` when it began
    size_t conditional_depth; // how many were open when it began
    VECTOR(LineMarker) markers;
    const char *counted;    // lines have been counted up to here...
    uint32_t counted_lines; // ...and this many had ended
} Source;

typedef struct Sources {
    Source *current;
    Source *waiting; // to be entered when the current statement is over
    VECTOR(Source *) all;
    uint64_t expanded_size; // all the text that macros and repetition have produced
} Sources;

// Each of these makes a source wait.
void source_add_file(Assembler *as, const char *path);
Source *source_add_expansion(Assembler *as, Text text, const Place *origin, uint64_t times);

// Ends the program if an expansion of this size would be too much.
void source_check_expansion(Assembler *as, uint64_t size);

// Counts work that expands like a macro but makes no text.
void source_charge_step(Assembler *as);

// Counts a new symbol, fragment or fixup against the same limit, if an expansion is making it.
void source_charge_record(Assembler *as);

// Skips what is left of the current source and of its parents, up to and including `outermost`.
void source_abandon(Assembler *as, const Source *outermost);

void source_enter_waiting(Assembler *as);

// At the end of the current source: repeats it or goes back to its parent, if there is either.
bool source_continue(Assembler *as);

// The path of a file for .include or .incbin. Rejects the statement if there is none.
const char *source_search(Assembler *as, const char *name);

// The line of a character, whatever line markers say.
uint32_t source_true_line(Source *source, const char *at);

// The file and line of a character, as line markers have it.
Place source_locate(Source *source, const char *at);

// The same for the current statement, or for the line of a file whose expansion it is part of.
Place source_statement_place(const Assembler *as);
