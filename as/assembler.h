// The state of one assembly. Nearly every function takes it, under the name `as`.
#pragma once

#include "as/dwarf/frames.h"
#include "as/dwarf/lines.h"
#include "as/listing.h"
#include "as/machine.h"
#include "as/object/fixup.h"
#include "as/object/section.h"
#include "as/object/symbol.h"
#include "as/options.h"
#include "as/source/report.h"
#include "as/source/source.h"
#include "lib/base/map.h"
#include "lib/target/target.h"

#include <setjmp.h>

// What a machine's syntax adds to every expression. It may change in the course of a file.
typedef struct Dialect {
    const struct Infix
        *word_operators; // such as `shl`; NULL, or a list that ends with an empty one
    char here;           // another way to write `.`, or 0
} Dialect;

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

// See keyword_in_source.
typedef struct RecentKeyword {
    uint64_t text[2]; // padded with zeros
    struct Keyword *keyword;
} RecentKeyword;

enum { RECENT_KEYWORD_BITS = 7 };

struct Assembler {
    Options options;
    Arena arena;

    // What is being assembled for.
    const Target *target;
    const Machine *machine;
    void *machine_state;
    uint8_t mode; // which of the machine's sets of instructions is in use; only it reads this
    const RelocationTable *relocations;

    // Reading.
    const char *at;        // the next character
    const char *statement; // where the current statement began
    Sources sources;
    jmp_buf recovery; // where reading goes on after an error
    Dialect dialect;
    const struct OperandGrammar *operand_grammar; // set while an operand that has one is parsed
    bool has_register_aliases;
    bool defines_formula;    // by .eqv, so the names that are read are not used yet
    bool leaves_distances;   // those in code are for the linker, in the expression being read
    bool depends_on_context; // the statement's bytes come from more than its text
    unsigned expression_depth;
    Interner keywords;
    RecentKeyword recent_keywords[1 << RECENT_KEYWORD_BITS];
    struct LineCache *line_cache; // NULL if none is used
    bool has_cached_lines;
    unsigned cache_reset_count;
    bool has_ended; // by .end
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
    uint32_t elf_flags; // the machine's, for the file's header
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

static inline unsigned address_size(const Assembler *as) {
    return target_pointer_size(as->target);
}

static inline unsigned instruction_unit(const Assembler *as) {
    return 1U << as->machine->unit_power;
}

// A type of relocation, or the one that stands for a modifier.
static inline const RelocationType *relocation_numbered(const Assembler *as, uint32_t number) {
    return &as->relocations->types[number];
}

// The bits that a hole is.
static inline const RelocationField *fixup_field(const Assembler *as, const Fixup *fixup) {
    static const RelocationField WIDE = {.width = 8, .bits = 64}, BYTE = {.width = 1, .bits = 8};
    if (UNLIKELY(fixup->type >= NO_BYTE_RELOCATION))
        return fixup->type == NO_WIDE_RELOCATION ? &WIDE : &BYTE;
    return &relocation_numbered(as, fixup->type)->field;
}
