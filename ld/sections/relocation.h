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
    TERM_GLOBAL_POINTER,
    TERM_CALLEE,  // L if the symbol has an entry, and otherwise S
    TERM_THUNK,   // the thunk that leads to the symbol
    TERM_NEXT,    // the next instruction
    TERM_PARTNER, // the whole formula is that of the partner
} Term;

// The formulas that only the scan chooses. They follow those that a type can have.
enum {
    // The loader has the last word.
    FORMULA_LOAD_RELATIVE = RELOCATION_FORMULA_COUNT,
    FORMULA_LOAD_PACKED,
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
    // A machine that splits numbers has a second instruction to replace.
    FORMULA_DESCRIPTOR_TO_CONSTANT_LOW,
    FORMULA_DESCRIPTOR_TO_OFFSET_LOW,
    // The symbol is out of reach, or missing.
    FORMULA_THUNK,
    FORMULA_BRANCH_TO_NEXT,
    FORMULA_DISTANCE_TO_ADDRESS,
    // Code is shortened, once addresses are known.
    FORMULA_CALL_TO_JUMP,
    FORMULA_CALL_TO_SHORT_JUMP,
    FORMULA_ADDRESS_TO_SHORT,
    FORMULA_REMOVED,
    FORMULA_FROM_ZERO,
    FORMULA_FROM_THREAD_POINTER,
    FORMULA_FROM_GLOBAL_POINTER,
    FORMULA_LOW_PART_FROM_GLOBAL_POINTER,
    FORMULA_LOW_PART_TO_LOAD,
    FORMULA_COUNT,
};

typedef struct FormulaRow {
    uint8_t target, base; // Terms; with no target, nothing is written
    bool rewrites;        // the instruction is replaced, as machine.rewritings says
    uint8_t request;      // a LoaderRequest, if it makes a dynamic relocation
    bool has_partner;     // whose symbol and addend it uses
    int8_t sign;          // 1 or -1 if the number is added to what the field holds
    const char *remark;   // for --print-relocations
} FormulaRow;

extern const FormulaRow formulas[FORMULA_COUNT];

// For a relocation that has been checked.
static inline const RelocationType *type_of(const Relocation *relocation) {
    return &machine.relocations.types[relocation->type];
}

const char *show_relocation_type(uint32_t type);

// The type whose field a relocation fills, which after a rewriting may not be its own.
static inline const RelocationType *filled_type(const Relocation *relocation, Formula formula) {
    return formulas[formula].rewrites && machine.rewritings[formula].has_new_field
               ? &machine.relocations.types[machine.rewritings[formula].type]
               : type_of(relocation);
}

// Puts a section's relocations in the order of their offsets. Those at one place keep their order.
void sort_relocations(InputSection *section);

// In a sorted section, the index of the first relocation at or after an offset, or else the count.
uint32_t first_relocation_from(const InputSection *section, uint64_t offset);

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

// Its type if that is known, its symbol exists and its field lies in the run. Otherwise NULL.
static ALWAYS_INLINE const RelocationType *sound_type(const Run *run,
                                                      const Relocation *relocation) {
    if (UNLIKELY(relocation->type >= machine.relocations.count))
        return NULL;
    const RelocationType *type = type_of(relocation);
    bool is_sound = type->formula && relocation->symbol < run->section->file->symbol_count &&
                    relocation->offset >= run->start &&
                    range_fits(relocation->offset, type->field.width, run->limit);
    return LIKELY(is_sound) ? type : NULL;
}

// The same, but a fault is reported.
static inline const RelocationType *check_relocation(const Run *run, const Relocation *relocation) {
    const RelocationType *type = sound_type(run, relocation);
    if (UNLIKELY(!type) && relocation->type != RELOCATION_NONE)
        report_bad_relocation(run, relocation);
    return type;
}
