// What x86 keeps for itself during an assembly.
#pragma once

#include "as/assembler.h"

typedef enum Syntax { SYNTAX_ATT, SYNTAX_INTEL, SYNTAX_COUNT } Syntax;

// The processor reads the same bytes differently in each of its modes. A mode has a usual size for
// operands and one for addresses, and each has a prefix that asks for the other size:
//
//                 operand   after 66    address   after 67
//     .code64        4         2           8         4
//     .code32        4         2           4         2
//     .code16        2         4           2         4
//
// So b8 is `mov $n, %eax` to a 32-bit program and `mov $n, %ax` to a boot sector. The mode has
// nothing to do with the class of the object file: a kernel passes through all three as it starts.
//
// .code16gcc is .code16 for what a 32-bit compiler wrote, which counts on 4 bytes for each push and
// each return address. There push, call, ret and their kin work on 32 bits unless told otherwise.
typedef enum Mode { MODE_64, MODE_32, MODE_16, MODE_16_GCC, MODE_COUNT } Mode;

static inline bool is_16_bit(Mode mode) {
    return mode == MODE_16 || mode == MODE_16_GCC;
}

static inline unsigned usual_address_size(Mode mode) {
    return mode == MODE_64 ? 8 : mode == MODE_32 ? 4 : 2;
}

static inline unsigned prefixed_address_size(Mode mode) {
    return mode == MODE_32 ? 2 : 4;
}

static inline unsigned prefixed_operand_size(Mode mode) {
    return is_16_bit(mode) ? 4 : 2;
}

typedef struct X86State {
    Syntax syntax;
    bool registers_are_bare;
    bool keeps_got_loads;               // the linker may not rewrite them
    bool has_reported_syntax;           // as being the wrong one
    struct IntelOperand *intel_operand; // the one being parsed
} X86State;

static inline X86State *x86_state(const Assembler *as) {
    return as->machine_state;
}

static inline Mode x86_mode(const Assembler *as) {
    return as->mode;
}

// Whether the object is of the class ELF32.
static inline bool is_i386(const Assembler *as) {
    return as->target->architecture == ARCHITECTURE_I386;
}
