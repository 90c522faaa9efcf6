// What the command line asked for.
#pragma once

#include "lib/base/vector.h"

struct Assembler;

typedef enum StackNote { STACK_AS_WRITTEN, STACK_NOT_EXECUTABLE, STACK_EXECUTABLE } StackNote;

typedef struct Options {
    Strings inputs;
    const char *output;
    Strings include_folders;
    Strings definitions; // each NAME=VALUE
    Strings prefix_maps; // each OLD=NEW
    StackNote stack_note;
    int dwarf_version;
    bool describes_source; // -g: debug information for the assembly text itself
    bool lines_for_linker; // the same lines, in a section that linkers read and then drop
    bool seals_ir;         // see lib/elf/ir_section.h
    bool compresses_debug;
    bool keeps_temporaries;
    bool hides_warnings, warnings_are_fatal;
    bool lists_lines, lists_symbols, lists_encodings;
    bool lists_source, omits_debugging; // the letters h and d of -a
    const char *listing_path;
} Options;

// Also chooses the target and its machine, which is given the options that are its own.
void options_parse(struct Assembler *as, int argc, char **argv);

// An option that only turns something on or off.
typedef struct Switch {
    const char *spelling;
    bool *setting, value;
} Switch;

// False if the argument is none of them.
bool flip_switch(const Switch *switches, size_t count, const char *argument);

static inline bool wants_listing(const Options *options) {
    return options->lists_lines || options->lists_symbols;
}
