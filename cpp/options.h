// The command line, as data. The options are spelled as gcc's are.
#pragma once

#include "lib/base/vector.h"
#include "lib/c/checks.h"
#include "lib/c/dialect.h"
#include "lib/c/fast_math.h"
#include "lib/target/processor.h"

// In the order in which they are searched.
typedef enum FolderKind {
    FOLDER_QUOTE,  // -iquote
    FOLDER_ANGLE,  // -I
    FOLDER_SYSTEM, // -isystem
    FOLDER_AFTER,  // -idirafter
    FOLDER_KIND_COUNT
} FolderKind;

typedef struct DependencyOptions {
    bool is_wanted;
    bool is_only_output;     // -M and -MM
    bool omits_system;       // -MM and -MMD
    bool adds_phony_targets; // -MP
    bool allows_missing;     // -MG
    const char *path;        // -MF
    Strings targets;         // already quoted for make
} DependencyOptions;

typedef struct Options {
    const char *input, *output;
    const Target *target;
    Dialect dialect;
    bool is_assembly, is_traditional, converts_trigraphs;
    bool takes_only_ascii;
    bool has_no_dollars, has_chosen_dollars; // in identifiers

    Strings directives; // -D and -U, in order, as lines of source
    Strings macro_files, forced_includes;
    Strings folders[FOLDER_KIND_COUNT], embed_folders;
    Strings prefix_maps; // each OLD=NEW
    const char *sysroot, *folder_prefix;
    bool omits_standard_folders, omits_target_macros;

    bool omits_markers, keeps_comments, writes_notes;
    bool lists_macros, keeps_definitions; // -dM and -dD
    bool names_working_folder;            // -fworking-directory
    bool lists_headers, lists_folders;    // -H and -v
    const char *traced_macro;             // NULL for none, and "" for all
    DependencyOptions dependencies;

    // These only choose predefined macros.
    Optimization optimization;
    FeatureChoices features; // of the processor
    bool forbids_inlining;
    int pic_level, control_flow_protection; // the values of __PIC__ and __CET__
    StackProtection stack_protection;
    Checks checks;
    Choices math;
    bool is_pie, char_is_unsigned, is_freestanding, has_gnu89_inline, uses_threads, has_exceptions;
    bool has_non_call_exceptions, has_openmp, has_openmp_simd;
} Options;

// A bad option ends the program, as do --help and --version.
void parse_options(Options *options, int argc, char **argv);
