// Writing assembly text. Everything goes to one buffer, in the order in which it arrives.
#pragma once

#include "cc1/debug/debug.h"
#include "lib/base/buffer.h"

typedef struct Printer {
    Buffer *out;
    const IrSymbols *symbols;
    DebugWriter *debug;    // NULL without -g
    bool in_other_dialect; // see Syntax
    char *section;         // the name of the current one; NULL if unknown
    Buffer section_flags;
    Buffer rare_code;             // to follow the function's last block
    uint32_t last_label;          // of blocks
    const Settings *asm_settings; // of the function whose asm statement is being written
    uint32_t asm_count;           // for %= in asm statements
    uint32_t landing_tables;      // so far
    uint32_t landing_count;       // of calls that land, and
    uint32_t first_landing;       // the number of the first in this function
    const char *shown_file;       // the last source line that -fverbose-asm showed
    uint32_t shown_line;
} Printer;

// What a back end tells the printer about its assembly language.
typedef struct Syntax {
    const char *integer_directives[9]; // by size, each between tabs
    const char *align_directive;       // the one that takes a number of bytes, up to that number
    const char *branch_target_mark;    // the line that lets an indirect jump land there

    // There may be a second way to write instructions, as Intel's is beside AT&T's. An asm
    // statement chooses between them with {usual|other}.
    const char *usual_dialect, *other_dialect; // the lines that switch to each
    bool (*is_reserved_in_other_dialect)(const char *name);

    void (*print_instruction)(Printer *printer, const IrFunction *function,
                              const MachineInstruction *instruction);
    // For %k1 in an asm statement. The modifier is 0 if there is none. False if it does not suit
    // the operand.
    bool (*print_asm_operand)(Printer *printer, char modifier, Operand operand, IrType type);
    // For a % that is followed by no operand's number, as in %vaddss. False if it means nothing.
    // May be NULL.
    bool (*print_asm_mark)(Printer *printer, char mark);
    void (*print_opening)(Printer *printer); // what the assembler must know first; may be NULL
    // Around a function that has settings of its own, for the instructions that it may use; or
    // NULL.
    void (*change_settings)(Printer *printer, const Settings *from, const Settings *to);
    void (*print_notes)(Printer *printer);           // the last thing in the file
    bool (*is_large_object)(const IrSymbol *symbol); // and so in .ldata or its kin; may be NULL
} Syntax;

static inline const char *pointer_directive(void) {
    return backend.syntax->integer_directives[target_pointer_size(options.target)];
}

// directives.c
void print_file_start(Printer *printer, Origins *origins);
void print_file_end(Printer *printer);
void print_top_level_asm(Printer *printer, Text text);
void print_constructor(Printer *printer, IrSymbol *function, unsigned priority, bool is_destructor);
// `flags` is NULL for a section that the assembler knows. `suffix`, if not NULL, follows a dot.
void switch_section(Printer *printer, const char *name, const char *suffix, const char *flags);
// Writes a symbol's binding and visibility, where they differ from what was written before.
void print_symbol_properties(Printer *printer, IrSymbol *symbol);
// Writes "\tDIRECTIVE\tSYMBOL" and then `rest`.
void print_symbol_directive(Printer *printer, const char *directive, IrSymbol *symbol,
                            const char *rest);

// For print_notes: a note of one property, whose bits the linker combines over all its inputs.
void print_property_note(Printer *printer, uint32_t property, uint32_t bits);

void align_data(Printer *printer, unsigned bytes);

// names.c
void print_symbol(Printer *printer, IrSymbol *symbol);
void print_symbol_plus(Printer *printer, IrSymbol *symbol, int64_t offset);
void print_block_label(Printer *printer, const MachineBlock *block);
// A dialect may have no way to name a symbol such as `and`, so the lines that need one are written
// in the usual dialect. leave_dialect_for says whether it switched; pass that to resume_dialect.
bool leave_dialect_for(Printer *printer, const IrSymbol *symbol);
void resume_dialect(Printer *printer, bool switched);

// asm_template.c
void print_asm_statement(Printer *printer, const IrFunction *function,
                         const MachineInstruction *instruction);

// landing.c, in the order of their use
void print_landing_directives(Printer *printer);
void print_before_landing_call(Printer *printer);
void print_landing_pad(Printer *printer);
void print_landing_table(Printer *printer, const IrFunction *function);
void print_personality_pointer(Printer *printer);

// function.c and data.c
void print_function(Printer *printer, MachineFunction *function);
void print_data(Printer *printer, const IrData *data);
bool is_all_zero(const IrData *data);

// ---- checks.c

// A FailureRecord. `way_back` is the number of a label.
void print_failure_record(Printer *printer, const Operand values[2], CheckNote note,
                          uint32_t way_back);
void print_risc_check(Printer *printer, const IrFunction *function,
                      const MachineInstruction *check);
