// Writing assembly text. Everything goes to one buffer, in the order in which it arrives.
#pragma once

#include "cc1/debug/debug.h"
#include "lib/base/buffer.h"

typedef struct Printer {
    Buffer *out;
    DebugWriter *debug; // NULL without -g
    bool intel;         // the syntax in force
    char *section;      // the name of the current one; NULL if unknown
    Buffer section_flags;
    uint32_t last_label;     // of blocks
    uint32_t asm_count;      // for %= in asm statements
    uint32_t landing_tables; // so far
    uint32_t landing_count;  // of calls that land, and
    uint32_t first_landing;  // the number of the first in this function
    const char *shown_file;  // the last source line that -fverbose-asm showed
    uint32_t shown_line;
} Printer;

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

// names.c
void print_symbol(Printer *printer, IrSymbol *symbol);
void print_block_label(Printer *printer, const MachineBlock *block);
// An operand's symbol, relocation modifier and number, without any register.
void print_displacement(Printer *printer, const Operand *operand);
// Intel syntax has no way to name a symbol such as `rax` or `and`, so the lines that need one are
// written in AT&T syntax. leave_intel_for says whether it switched; pass that to resume_intel.
bool leave_intel_for(Printer *printer, const IrSymbol *symbol);
void resume_intel(Printer *printer, bool switched);

// att.c and intel.c
void print_att_operand(Printer *printer, const Operand *operand);
void print_intel_operand(Printer *printer, const Operand *operand);

// instruction.c
void print_instruction(Printer *printer, const IrFunction *function,
                       const MachineInstruction *instruction);

// asm_template.c
void print_asm_statement(Printer *printer, const IrFunction *function,
                         const MachineInstruction *instruction);

// landing.c, in the order of their use
void print_landing_directives(Printer *printer);
void print_before_landing_call(Printer *printer);
void print_after_landing_call(Printer *printer, const MachineInstruction *call);
void print_landing_table(Printer *printer, const IrSymbol *function);
void print_personality_pointer(Printer *printer);

// function.c and data.c
void print_function(Printer *printer, MachineFunction *function);
void print_data(Printer *printer, const IrData *data);
