// Macro definitions. A body is kept as tokens in which parameters are numbered, and # and ## have
// become flags on their operands.
//
// System headers define thousands of macros and a program uses few, so their #define lines are
// only noted, and read at the first use. The user's own are read at once, to report mistakes.
#pragma once

#include "cpp/preprocessor.h"

// Makes the token that a built-in macro such as __LINE__ stands for.
typedef Token BuiltinMacro(Preprocessor *pp, Token name);

struct Macro {
    Name *name;
    Location location; // of the name in the definition
    uint32_t line;     // or 0 if it is predefined or from the command line
    const char *file;
    Source *source; // NULL for a built-in macro
    BuiltinMacro *builtin;
    const char *unread; // the text after the name, until the body and parameters are read
    const Token *body;
    const char *body_text; // only under -traditional-cpp
    Name **parameters;
    uint64_t used_parameters; // by the body; see parameter_bit
    uint32_t body_length;
    uint16_t parameter_count;
    bool is_function_like, is_variadic;
    bool has_pastes, is_system;
    bool is_used;
    uint32_t note_number; // once the output has a note of its definition
};

// The parameters after the first 63 share one bit.
static inline uint64_t parameter_bit(size_t index) {
    return (uint64_t)1 << MIN(index, 63);
}

void run_define(Preprocessor *pp, Token directive);
void run_undef(Preprocessor *pp, Token directive);

// A quick way through a source that we wrote, in which every line is a plain #define.
void run_own_definitions(Preprocessor *pp);

// Puts back what push_macro saved, which is NULL if the name was not defined.
void restore_macro(Preprocessor *pp, Token place, Name *name, Macro *macro);

// Reads the macro name that a directive needs. After a mistake, reports it and returns false.
bool read_macro_name(Preprocessor *pp, Token directive, Token *name);

// Gives a predefined macro a new value, in the middle of a file.
void define_as_number(Preprocessor *pp, Name *name, const char *digits);

void read_deferred_definition(Preprocessor *pp, Macro *macro);

static inline void complete_macro(Preprocessor *pp, Macro *macro) {
    if (UNLIKELY(macro->unread))
        read_deferred_definition(pp, macro);
}

// Adds a note that shows where the macro was defined.
void note_definition(Preprocessor *pp, const Macro *macro);

// Whether the name is defined. Asking counts as a use.
static inline bool test_macro(const Name *name) {
    if (name->macro)
        name->macro->is_used = true;
    return name->macro;
}

// -Wunused-macros, at the end of the main file.
void check_unused_macros(Preprocessor *pp);

// For -dM: every macro's #define line, in order of name.
void put_all_definitions(Preprocessor *pp, Buffer *buffer);
