// What the constraint letters and clobber names of an asm statement mean on x86-64.
#pragma once

#include "cc1/target/registers.h"

// When the address of a symbol is written as a constant, though a register would be allowed too.
// Where only a constant is allowed, all but the first take any symbol.
typedef enum SymbolUse {
    NO_SYMBOLS,
    SYMBOLS_IF_FIXED, // if the code is not position-independent, so that $name can be linked
    SYMBOLS_IF_NEAR,  // if name(%rip) can be linked
    ALL_SYMBOLS,
} SymbolUse;

typedef struct Constraint {
    RegisterSet registers; // those it allows
    bool allows_memory;
    bool allows_immediate;
    SymbolUse symbols;
    char unknown_letter; // the first that is not supported, or 0
} Constraint;

// Reads the letters of one alternative. Digits and the marks = + & % ? ! * are passed over.
Constraint parse_constraint(const char *letters);

// Whether this number satisfies one of the letters, as 5 does "I" and 500 does not.
bool constraint_allows_integer(const char *letters, int64_t value);

// Whether this may follow "=@cc", as "nz" may.
bool is_flag_condition(const char *name);

// Adds a clobber other than "memory" to the set. False if there is no such register.
bool add_clobber(RegisterSet *set, const char *name);
