// A relocation asks for a number to be written into a section. Its type says how wide the field
// is, and suggests a formula. The scan then chooses the formula that is really used, knowing what
// the symbol turned out to be: a call needs no PLT if the function is in the same file.
//
// Every formula is TARGET + A - BASE, where A is the relocation's addend.
#pragma once

#include "ld/link.h"

typedef enum Term {
    TERM_ZERO,
    TERM_SYMBOL,         // S
    TERM_SIZE,           // Z
    TERM_PLACE,          // P: the address of the field itself
    TERM_PLT_ENTRY,      // L
    TERM_GOT_BASE,       // GOT
    TERM_GOT_ENTRY,      // the symbol's GOT word...
    TERM_TLS_OFFSET,     // ...the one with its offset from the thread pointer,
    TERM_TLS_DEPTH,      // ...or with that negated,
    TERM_TLS_PAIR,       // ...its arguments for __tls_get_addr,
    TERM_TLS_DESCRIPTOR, // ...or its descriptor
    TERM_MODULE_PAIR,    // the arguments for __tls_get_addr that find this module's block
    TERM_THREAD_POINTER,
    TERM_MODULE_BASE,
} Term;

// The formulas that only the scan chooses. They follow those that a type can have.
enum {
    // The loader has the last word.
    FORMULA_LOAD_RELATIVE = RELOCATION_FORMULA_COUNT,
    FORMULA_LOAD_SYMBOL,
    FORMULA_LOAD_DISTANCE,
    FORMULA_LOAD_INDIRECT,
    FORMULA_LOAD_THREAD_OFFSET,
    FORMULA_LOAD_TLS_OFFSET_ADDRESS,
    // The instruction shows that the field is an address.
    FORMULA_GOT_ADDRESS,
    // The instruction is replaced by a cheaper one.
    FORMULA_GOT_TO_DIRECT,
    FORMULA_GOT_TO_FROM_GOT,
    FORMULA_GOT_TO_CONSTANT,
    FORMULA_OFFSET_TO_CONSTANT,
    FORMULA_DEPTH_TO_CONSTANT,
    FORMULA_PAIR_TO_CONSTANT,
    FORMULA_PAIR_TO_OFFSET,
    FORMULA_PAIR_TO_OFFSET_FROM_GOT,
    FORMULA_MODULE_TO_CONSTANT,
    FORMULA_DESCRIPTOR_TO_CONSTANT,
    FORMULA_DESCRIPTOR_TO_OFFSET,
    FORMULA_DESCRIPTOR_TO_OFFSET_FROM_GOT,
    FORMULA_DESCRIPTOR_CALL_TO_NOTHING,
    // It is replaced by a dearer one, since only the loader will know the address.
    FORMULA_FROM_GOT_TO_GOT,
    FORMULA_COUNT,
};

typedef struct FormulaRow {
    uint8_t target, base; // Terms; with no target, nothing is written
    bool rewrites;        // the instruction is replaced, as machine.rewritings says
    uint8_t request;      // a LoaderRequest, if it makes a dynamic relocation
    const char *remark;   // for --print-relocations
} FormulaRow;

extern const FormulaRow formulas[FORMULA_COUNT];

// For a relocation that has been checked.
static inline const RelocationType *type_of(const Relocation *relocation) {
    return &machine.relocations.types[relocation->type];
}

const char *show_relocation_type(uint32_t type);

// The relocations of a part of a section that is copied as a unit: all of it, or one record of an
// .eh_frame.
//
//     for (Run run = {.section = section}; next_run(&run);) ...
struct Run {
    const InputSection *section;
    uint32_t first, end;
    uint64_t start, limit; // the offsets in the input that it covers
    int64_t shift;         // from those to offsets in the section's output
    uint32_t next_item;
};

bool next_run(Run *run);

COLD void report_bad_relocation(const Run *run, const Relocation *relocation);

// Returns its type if that is known, its symbol exists and its field lies in the run. Otherwise
// reports it, and returns NULL.
static inline const RelocationType *check_relocation(const Run *run, const Relocation *relocation) {
    if (LIKELY(relocation->type < machine.relocations.count)) {
        const RelocationType *type = type_of(relocation);
        if (LIKELY(type->formula && relocation->symbol < run->section->file->symbol_count &&
                   relocation->offset >= run->start &&
                   range_fits(relocation->offset, type->field.width, run->limit)))
            return type;
    }
    if (relocation->type != RELOCATION_NONE)
        report_bad_relocation(run, relocation);
    return NULL;
}
