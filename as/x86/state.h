// What x86 keeps for itself during an assembly.
#pragma once

#include "as/assembler.h"

typedef enum Syntax { SYNTAX_ATT, SYNTAX_INTEL, SYNTAX_COUNT } Syntax;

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
