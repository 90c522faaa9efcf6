// The state of one assembly. Nearly every function takes it, under the name `as`.
#pragma once

#include "as/dwarf/frames.h"
#include "as/dwarf/lines.h"
#include "as/listing.h"
#include "as/object/fixup.h"
#include "as/object/section.h"
#include "as/object/symbol.h"
#include "as/options.h"
#include "as/source/report.h"
#include "as/source/source.h"
#include "lib/base/map.h"

#include <setjmp.h>

typedef enum Syntax { SYNTAX_ATT, SYNTAX_INTEL, SYNTAX_COUNT } Syntax;

// An .if that has not met its .endif.
typedef struct Conditional {
    const char *at;
    bool has_else;
} Conditional;

// The current section and the one before it, which .previous goes back to.
typedef struct SectionChoice {
    Section *section, *previous;
    uint32_t subsection, previous_subsection;
} SectionChoice;

struct Assembler {
    Options options;
    Arena arena;

    // Reading.
    const char *at;        // the next character
    const char *statement; // where the current statement began
    Sources sources;
    jmp_buf recovery;                         // where reading goes on after an error
    bool (*report_root_cause)(Assembler *as); // may replace an error by one that says more
    Syntax syntax;
    bool registers_are_bare;
    bool has_register_aliases;
    bool defines_formula;               // by .eqv, so the names that are read are not used yet
    bool depends_on_context;            // the statement's bytes come from more than its text
    struct IntelOperand *intel_operand; // set while one is parsed
    unsigned expression_depth;
    Interner keywords;
    struct LineCache *line_cache; // NULL if none is used
    bool has_cached_lines;
    unsigned cache_reset_count;
    bool has_ended;           // by .end
    bool has_reported_syntax; // as being the wrong one
    VECTOR(Conditional) conditionals;
    unsigned macro_use_count, macro_local_count;
    bool has_alternate_macros; // by .altmacro
    Buffer string;             // the last one that was read

    // The object so far.
    SectionChoice current;
    VECTOR(SectionChoice) pushed_sections;
    Sections sections;
    Symbols symbols;
    VECTOR(Fixup) fixups;
    bool has_addresses; // layout has begun, so labels in one section can be subtracted
    bool is_measuring;  // sizes are being worked out, and not addresses for the program to use

    Frames frames;
    Lines lines;
    Listing listing;
};

// Where the next byte goes.
static inline Buffer *current_bytes(Assembler *as) {
    return &as->current.section->bytes;
}

static inline Position current_position(const Assembler *as) {
    return section_position(as->current.section);
}
