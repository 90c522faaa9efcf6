// What the files that write x86's assembly language share. It has two dialects, AT&T's and Intel's.
#pragma once

#include "cc1/print/print.h"
#include "cc1/x86/backend.h"

static inline bool is_intel(const Printer *printer) {
    return printer->in_other_dialect;
}

static inline bool describes_frames(void) {
    return options.unwind_tables || options.debug_level;
}

// syntax.c: an operand's symbol, relocation modifier and number, without any register.
void print_displacement(Printer *printer, const Operand *operand);
void print_segment(Printer *printer, const Operand *memory);

// att.c
void print_att_operand(Printer *printer, const Operand *operand);

// The same, into reserved space, for an operand that names nothing but registers and numbers.
// Returns the end, or NULL for any other.
enum { LONGEST_REGISTERS = 32 }; // "(%r10,%r11,8)", with room to copy a whole name
enum { LONGEST_SIMPLE_OPERAND = 1 + NUMBER_ROOM + LONGEST_REGISTERS };
char *write_simple_att_operand(char *at, const Operand *operand);

// intel.c
void print_intel_operand(Printer *printer, const Operand *operand);
bool is_reserved_in_intel(const char *name);

// instruction.c
const char *condition_name(ConditionCode code);
void print_plainly(Printer *printer, const IrFunction *function,
                   const MachineInstruction *instruction);
void print_x86_instruction(Printer *printer, const IrFunction *function,
                           const MachineInstruction *instruction);

// i386.c
const char *i386_modifier_of(const Operand *operand);
void print_got_search(Printer *printer, Register reg);
void print_i386_tls_call(Printer *printer, IrSymbol *variable);
void print_pair_update(Printer *printer, const MachineInstruction *update);
void print_stack_repair(Printer *printer, const MachineInstruction *call);
// The first entries test an access of 1, 2, 4, 8 and 16 bytes.
enum { ENTRY_FAILED = 5, ENTRY_ABORT, ENTRY_COUNT };
void print_check_call(Buffer *out, unsigned entry);
void print_got_thunks(Printer *printer);

// transfers.c
void print_special_transfer(Printer *printer, const IrFunction *function,
                            const MachineInstruction *transfer);
void print_branch_thunks(Printer *printer);
// Around a function that any file may define. Each is a group, so that the linker keeps one copy.
void begin_shared_function(Printer *printer, const char *name);
void end_shared_function(Printer *printer, const char *name);

// failure.c
void put_label(Buffer *out, const char *before, unsigned label, const char *after);
void print_failure(Printer *printer, const MachineInstruction *check);

// check.c
void print_check(Printer *printer, const MachineInstruction *check);

// intrinsic.c
void print_intrinsic(Printer *printer, const MachineInstruction *instruction);

// modifiers.c
bool print_asm_operand(Printer *printer, char modifier, Operand operand, IrType type);
bool print_asm_mark(Printer *printer, char mark);
