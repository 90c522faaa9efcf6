// What the command line asked of the compiler. It is filled in once, before anything else runs,
// and every part of cc1 may read it. Warnings are kept by lib/diag/warning.h.
#pragma once

#include "cc1/linkage.h"
#include "cc1/settings.h"
#include "lib/base/arena.h"
#include "lib/base/vector.h"
#include "lib/c/dialect.h"
#include "lib/target/target.h"

typedef enum CodeModel {
    CODE_PIE,   // part of an executable that may be loaded anywhere
    CODE_PIC,   // may be part of a shared library
    CODE_FIXED, // -fno-pic: addresses are link-time constants below 2 GiB
} CodeModel;

typedef struct Profiling {
    bool is_wanted;                 // any of the next five
    bool counts_arcs, writes_notes; // -fprofile-arcs and -ftest-coverage
    bool uses_counts;               // -fprofile-use, or -fbranch-probabilities
    bool calls_profiler;            // -pg
    bool calls_hooks;               // -finstrument-functions
    bool is_atomic;                 // the counters may be shared by threads
    bool counts_callees;            // of the calls through pointers
    bool corrects_counts;           // that do not add up, rather than dropping them
    bool is_partial;                // a function that was never run may still matter
    bool names_absolute_paths;
    bool precedes_prologue; // -mfentry
    const char *stem;       // of the notes' and the counts' names, or NULL
    const char *notes_file, *counts_folder, *used_file; // the same
    Strings unhooked_functions, unhooked_files;
} Profiling;

typedef enum CanaryKind { CANARY_AS_USUAL, CANARY_IN_VARIABLE, CANARY_IN_THREAD } CanaryKind;

// Where the stack protector finds its value, from -mstack-protector-guard and its kin.
typedef struct Canary {
    CanaryKind kind;
    const char *base;   // the register that leads to the thread's block, or NULL for the usual one
    const char *symbol; // that stands for the offset in that block, or NULL
    bool has_offset;
    int32_t offset;
} Canary;

typedef struct Options {
    const char *input, *output;
    const Target *target;

    // The language.
    Dialect dialect;
    bool unsigned_char;
    bool short_enums;
    bool packs_structs, unsigned_bit_fields, big_endian_structs;
    uint32_t packing;          // as after #pragma pack; 0 for none
    bool microsoft_extensions; // a member with no name may have a tag or a typedef's name
    bool has_no_dollars, single_constants, lax_vectors;
    bool gnu89_inline;
    bool gnu_keywords;         // asm and typeof, without underscores
    bool permissive;           // C23 too takes what older C did
    bool common;               // tentative definitions are common symbols
    bool freestanding;         // main is an ordinary function
    bool non_call_exceptions;  // an instruction that traps may start the unwinding
    bool openmp, openmp_simd;  // see parse/openmp.c
    bool exceptions;           // -fexceptions, which asks for cleanups while unwinding
    bool no_builtins;          // a library function's name alone does not make it a builtin
    Strings disabled_builtins; // from -fno-builtin-NAME
    Visibility visibility;     // of definitions that state none

    // The code.
    Settings file_settings; // ask a function for its own, which may differ
    Checks checks;          // the same goes for the set of these
    Profiling profiling;
    CodeModel code_model;
    TlsModel tls_model;
    uint64_t smallest_guarded_buffer; // for -fstack-protector, in bytes
    Canary canary;
    bool returns_small_structs;                   // in registers, even on i386
    bool hooks_tell_volatile, hooks_skip_entries; // for -fsanitize=thread
    uint64_t largest_near_object;                 // in the medium code model
    uint64_t reserved_registers; // a RegisterSet: -ffixed-NAME, and global register variables
    Strings reserved_names;      // until the back end is chosen
    bool has_contraction_off;    // set by #pragma STDC FP_CONTRACT OFF, while the file is read
    bool no_merged_strings;
    bool keeps_order, keeps_inline_functions, keeps_static_functions;
    bool stores_zeros;    // that were written out, in .data
    bool runs_in_16_bits; // -m16: the code is for 32 bits, and the assembler adds the prefixes
    bool intel_syntax;
    bool unwind_tables;
    bool red_zone;
    uint8_t stack_alignment; // at a call; 0 for the usual
    bool function_sections, data_sections;
    bool mark_branch_targets, mark_returns; // -fcf-protection

    // What is written.
    bool syntax_only;
    bool lists_stack_usage;
    const char *stack_usage_file; // NULL to name it after the output
    int debug_level;              // 0 to 3, as after -g
    int dwarf_version;            // 4 or 5
    bool no_columns, splits_dwarf;
    const char *split_dwarf_file; // NULL to name it after the output
    bool describes_unused_types;
    Strings prefix_maps;      // OLD=NEW, for the paths that the output holds
    bool no_type_records;     // leave out the section .mini.types
    bool types_as_plain_data; // the back end sets it: see TYPES_SECTION_TYPE
    bool library_types;       // make that section a table of every declaration
    bool stores_ir;           // add the section .mini.ir
    unsigned link_jobs; // if not 0, the input is a survey, and so many processes may work on it
    bool no_ident;
    bool verbose_assembly;
    Strings remarks; // what follows each -fopt-info
    bool dump_tokens, dump_ast, dump_ir, dump_intrinsics;
    const char *passes; // if not NULL, the input is IR, on which these passes are to be run
    unsigned threads;   // 0 leaves the choice to us
    bool verify;        // check the IR after each pass, and the register allocation
} Options;

extern Options options;

// As in gcc, it takes -O2 or -Os, and in a dialect of ISO C it must be asked for. On x86, -mfma is
// a way of asking. The other targets always have the instruction, so there it takes
// -ffp-contract=fast or -ffast-math: otherwise a program's results would change with the level and
// the machine.
static inline bool may_contract_in(const Options *file, const Settings *settings) {
    bool is_welcome = target_is_x86(options.target) || settings_allow(settings, MAY_REASSOCIATE);
    return settings_allow(settings, MAY_CONTRACT) && settings->optimization >= OPTIMIZE_SIZE &&
           ((file->dialect.is_gnu && is_welcome) || settings->liberties.stated & MAY_CONTRACT) &&
           !file->has_contraction_off;
}

static inline bool may_contract(const Settings *settings) {
    return may_contract_in(&options, settings);
}

void parse_options(int argc, char **argv);

static inline bool wants_coverage(void) {
    return options.profiling.counts_arcs || options.profiling.writes_notes ||
           options.profiling.uses_counts;
}

// The name for a file that goes with the assembly: the same, with another suffix.
const char *beside_output(const char *suffix);

// A path as the output should name it, after -ffile-prefix-map.
const char *mapped_path(Arena *arena, const char *path);
