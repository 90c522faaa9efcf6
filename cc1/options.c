// The command line of mini-cc1. Options keep gcc's spellings, so the driver passes them unchanged.
#include "cc1/options.h"

#include "lib/base/file.h"
#include "lib/c/tuning.h"
#include "lib/diag/program.h"
#include "lib/diag/warning.h"

Options options = {.dialect = {C17, true},
                   .red_zone = true,
                   .dwarf_version = 5,
                   .smallest_guarded_buffer = 8,
                   .largest_near_object = 1 << 16};

static const char help[] =
    "usage: mini-cc1 [options] [FILE.i] [-o FILE.s]\n"
    "Compiles preprocessed C to x86-64 assembly. With no file or with -, it reads standard input;\n"
    "with no -o, it writes standard output.\n"
    "\n"
    "  -std=NAME, -ansi        the version of C (default gnu17)\n"
    "  -O0 -Og -O1 -Os -O2     the level of optimisation\n"
    "  -g                      write debug information\n"
    "  -masm=att, -masm=intel  the syntax of the assembly\n"
    "  -fPIE -fPIC -fno-pic    the kind of file that the code will be linked into\n"
    "  -fwrapv                 let signed arithmetic wrap round\n"
    "  -Wall -Wextra -Werror -WNAME -Wno-NAME -w -pedantic\n"
    "  -fno-strict-aliasing -fcommon -fstack-protector\n"
    "  -fsyntax-only           check the program and write nothing\n"
    "  -fverbose-asm           show source lines and variables' names in the assembly\n"
    "  -fopt-info[-missed]     say what was optimised, or what was not and why\n"
    "  -fdump-tokens -fdump-ast -fdump-ir -fdump-intrinsics\n"
    "                          show the program at that stage\n"
    "  --help, --version\n"
    "\n"
    "man mini-cc1 lists every option.\n";

// -funwind-tables keeps the tables even after -fno-asynchronous-unwind-tables.
static bool wants_unwind_tables;

// The options of lib/c/options.def that are either on or off.
static const struct {
    bool *flag;
    bool is_opposite;
} switches[OPTION_COUNT] = {
    [OPTION_ASYNCHRONOUS_UNWIND_TABLES] = {&options.unwind_tables, false},
    [OPTION_BUILTINS] = {&options.no_builtins, true},
    [OPTION_CHECK_TYPES] = {&options.no_type_records, true},
    [OPTION_COLUMNS] = {&options.no_columns, true},
    [OPTION_BIG_ENDIAN_STRUCTS] = {&options.big_endian_structs, false},
    [OPTION_COMMON] = {&options.common, false},
    [OPTION_DATA_SECTIONS] = {&options.data_sections, false},
    [OPTION_DROP_UNUSED_TYPES] = {&options.describes_unused_types, true},
    [OPTION_EXCEPTIONS] = {&options.exceptions, false},
    [OPTION_FREESTANDING] = {&options.freestanding, false},
    [OPTION_FUNCTION_SECTIONS] = {&options.function_sections, false},
    [OPTION_GNU89_INLINE] = {&options.gnu89_inline, false},
    [OPTION_GNU_KEYWORDS] = {&options.gnu_keywords, false},
    [OPTION_IDENT] = {&options.no_ident, true},
    [OPTION_DOLLARS] = {&options.has_no_dollars, true},
    [OPTION_KEEP_INLINE] = {&options.keeps_inline_functions, false},
    [OPTION_KEEP_STATIC] = {&options.keeps_static_functions, false},
    [OPTION_LAX_VECTORS] = {&options.lax_vectors, false},
    [OPTION_MICROSOFT_EXTENSIONS] = {&options.microsoft_extensions, false},
    [OPTION_NON_CALL_EXCEPTIONS] = {&options.non_call_exceptions, false},
    [OPTION_OPENMP] = {&options.openmp, false},
    [OPTION_OPENMP_SIMD] = {&options.openmp_simd, false},
    [OPTION_PACKED_STRUCTS] = {&options.packs_structs, false},
    [OPTION_REORDER] = {&options.keeps_order, true},
    [OPTION_SINGLE_CONSTANTS] = {&options.single_constants, false},
    [OPTION_UNSIGNED_BIT_FIELDS] = {&options.unsigned_bit_fields, false},
    [OPTION_ZEROS_IN_BSS] = {&options.stores_zeros, true},
    [OPTION_LIBRARY_TYPES] = {&options.library_types, false},
    [OPTION_MERGE_CONSTANTS] = {&options.no_merged_strings, true},
    [OPTION_PERMISSIVE] = {&options.permissive, false},
    [OPTION_PROFILE_ARCS] = {&options.profiling.counts_arcs, false},
    [OPTION_PROFILE_NOTES] = {&options.profiling.writes_notes, false},
    [OPTION_PROFILE_BRANCHES] = {&options.profiling.uses_counts, false},
    [OPTION_PROFILE_CORRECTION] = {&options.profiling.corrects_counts, false},
    [OPTION_PROFILE_PARTIAL] = {&options.profiling.is_partial, false},
    [OPTION_PROFILE_CALLS] = {&options.profiling.calls_profiler, false},
    [OPTION_PROFILE_HOOKS] = {&options.profiling.calls_hooks, false},
    [OPTION_PROFILE_ATOMIC] = {&options.profiling.is_atomic, false},
    [OPTION_PROFILE_ABSOLUTE] = {&options.profiling.names_absolute_paths, false},
    [OPTION_PROFILE_EARLY] = {&options.profiling.precedes_prologue, false},
    [OPTION_RED_ZONE] = {&options.red_zone, false},
    [OPTION_SHORT_ENUMS] = {&options.short_enums, false},
    [OPTION_SPLIT_DWARF] = {&options.splits_dwarf, false},
    [OPTION_STRUCTS_IN_REGISTERS] = {&options.returns_small_structs, false},
    [OPTION_UNSIGNED_CHAR] = {&options.unsigned_char, false},
    [OPTION_UNWIND_TABLES] = {&wants_unwind_tables, false},
    [OPTION_VERBOSE_ASSEMBLY] = {&options.verbose_assembly, false},
    [OPTION_VERIFY] = {&options.verify, false},
};

// The compiler's own, which are turned on by -fNAME and off by -fno-NAME.
static const struct {
    const char *name;
    bool *flag;
} views[] = {
    {"dump-ast", &options.dump_ast},       {"dump-intrinsics", &options.dump_intrinsics},
    {"dump-ir", &options.dump_ir},         {"dump-tokens", &options.dump_tokens},
    {"lto-section", &options.stores_ir},   {"stack-usage", &options.lists_stack_usage},
    {"syntax-only", &options.syntax_only},
};

static const NamedValue visibilities[] = {
    {"default", VISIBILITY_DEFAULT},
    {"protected", VISIBILITY_PROTECTED},
    {"hidden", VISIBILITY_HIDDEN},
    {"internal", VISIBILITY_INTERNAL},
    {0},
};
static const NamedValue tls_models[] = {
    {"global-dynamic", TLS_GLOBAL_DYNAMIC},
    {"local-dynamic", TLS_LOCAL_DYNAMIC},
    {"initial-exec", TLS_INITIAL_EXEC},
    {"local-exec", TLS_LOCAL_EXEC},
    {0},
};
static const NamedValue canary_kinds[] = {
    {"global", CANARY_IN_VARIABLE}, {"tls", CANARY_IN_THREAD}, {0}};
static const NamedValue syntaxes[] = {{"att", false}, {"intel", true}, {0}};

// Options whose text is one of a few words.
static bool take_choice(GivenOption option) {
    int value;
    if (option.id == OPTION_VISIBILITY && find_named_value(visibilities, option.text, &value)) {
        options.visibility = value;
    } else if (option.id == OPTION_TLS_MODEL && find_named_value(tls_models, option.text, &value)) {
        options.tls_model = value;
    } else if (option.id == OPTION_SYNTAX && find_named_value(syntaxes, option.text, &value)) {
        options.intel_syntax = value;
    } else if (option.id == OPTION_CANARY_KIND &&
               find_named_value(canary_kinds, option.text, &value)) {
        options.canary.kind = value;
    } else if (option.id == OPTION_CONTROL_FLOW_PROTECTION &&
               find_control_flow_marks(option.text, &value)) {
        options.mark_branch_targets = value & MARK_BRANCHES;
        options.mark_returns = value & MARK_RETURNS;
    } else {
        return false;
    }
    return true;
}

static bool has_chosen_debug_level;

static bool has_chosen_values;

static void take_profile_option(GivenOption option) {
    Profiling *profiling = &options.profiling;
    if (option.id == OPTION_PROFILE_USE)
        profiling->uses_counts = option.value;
    if (option.id == OPTION_PROFILE_GENERATE)
        profiling->counts_arcs = option.value;
    if (option.id == OPTION_PROFILE_VALUES ||
        (option.id == OPTION_PROFILE_GENERATE && !has_chosen_values))
        profiling->counts_callees = option.value;
    has_chosen_values |= option.id == OPTION_PROFILE_VALUES;
    if (option.id == OPTION_PROFILE_USE && ends_with(option.text, ".gcda"))
        profiling->used_file = option.text;
    else if (*option.text)
        profiling->counts_folder = option.text;
}

static uint8_t read_stack_boundary(const char *power) {
    bool is_i386 = options.target->architecture == ARCHITECTURE_I386;
    if (strlen(power) != 1 || !strchr(is_i386 ? "234" : "34", *power))
        fatal("in '-mpreferred-stack-boundary=%s', the number must be %s", power,
              is_i386 ? "2, 3 or 4" : "3 or 4 for x86-64");
    return *power == '4' ? 0 : 1 << (*power - '0');
}

static uint32_t read_packing(const char *text) {
    static const NamedValue packings[] = {{"1", 1}, {"2", 2}, {"4", 4}, {"8", 8}, {"16", 16}, {0}};
    int packing;
    if (!find_named_value(packings, text, &packing))
        fatal("in '-fpack-struct=%s', the number must be 1, 2, 4, 8 or 16", text);
    return packing;
}

static int32_t read_number(GivenOption option, int32_t least) {
    char *end;
    long long number = strtoll(option.text, &end, 0);
    if (end == option.text || *end || number < least || number > INT32_MAX)
        fatal("in '%s', the number must be from %d to %d", option.word, least, INT32_MAX);
    return (int32_t)number;
}

static bool take_shared(GivenOption option) {
    switch (option.id) {
    case OPTION_TARGET:
    case OPTION_DIALECT: break; // see set_defaults
    case OPTION_WORD_BITS: options.runs_in_16_bits = option.value == 16; break;
    case OPTION_STACK_BOUNDARY: options.stack_alignment = read_stack_boundary(option.text); break;
    case OPTION_SHORT_WCHAR: options.target = with_wchar(options.target, option.value); break;
    case OPTION_RESERVED_REGISTER: VECTOR_PUSH(options.reserved_names, option.text); break;
    case OPTION_LARGE_DATA: options.largest_near_object = read_number(option, 0); break;
    case OPTION_CANARY_REGISTER: options.canary.base = option.text; break;
    case OPTION_CANARY_SYMBOL: options.canary.symbol = option.text; break;
    case OPTION_CANARY_OFFSET:
        options.canary.has_offset = true;
        options.canary.offset = read_number(option, INT32_MIN);
        break;
    case OPTION_PIC: options.code_model = option.value ? CODE_PIC : CODE_FIXED; break;
    case OPTION_PIE: options.code_model = option.value ? CODE_PIE : CODE_FIXED; break;
    case OPTION_PACKING: options.packing = read_packing(option.text); break;
    case OPTION_REMARKS: VECTOR_PUSH(options.remarks, option.text); break;
    case OPTION_NO_BUILTIN: VECTOR_PUSH(options.disabled_builtins, option.text); break;
    case OPTION_PROFILE_GENERATE:
    case OPTION_PROFILE_USE:
    case OPTION_PROFILE_VALUES: take_profile_option(option); break;
    case OPTION_PROFILE_FOLDER: options.profiling.counts_folder = option.text; break;
    case OPTION_PROFILE_NOTES_FILE: options.profiling.notes_file = option.text; break;
    case OPTION_UNHOOKED_FILES: VECTOR_PUSH(options.profiling.unhooked_files, option.text); break;
    case OPTION_UNHOOKED_FUNCTIONS:
        VECTOR_PUSH(options.profiling.unhooked_functions, option.text);
        break;
    case OPTION_DEBUG_LEVEL:
        options.debug_level = debug_level_after(options.debug_level, option.word, option.value);
        has_chosen_debug_level = true;
        break;
    case OPTION_DWARF_VERSION:
        options.dwarf_version = option.value;
        options.debug_level = MAX(options.debug_level, 2);
        break;
    case OPTION_FILE_PREFIX_MAP:
    case OPTION_DEBUG_PREFIX_MAP:
        if (!strchr(option.text, '='))
            fatal("%s needs the form OLD=NEW", option.word);
        VECTOR_PUSH(options.prefix_maps, option.text);
        break;
    default:
        if (!switches[option.id].flag)
            return settings_take(&options.file_settings, option) || take_choice(option);
        *switches[option.id].flag = option.value != switches[option.id].is_opposite;
    }
    return true;
}

static bool take_view(const char *argument) {
    if (!starts_with(argument, "-f"))
        return false;
    bool negated = starts_with(argument, "-fno-");
    const char *name = argument + strlen(negated ? "-fno-" : "-f");
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        if (string_equal(name, views[i].name)) {
            *views[i].flag = !negated;
            return true;
        }
    }
    return false;
}

// The rest of the argument if it has this prefix, and otherwise NULL.
static const char *after(const char *argument, const char *prefix) {
    return starts_with(argument, prefix) ? argument + strlen(prefix) : NULL;
}

static unsigned thread_count(const char *value) {
    if (!string_equal(value, "1") && !string_equal(value, "2"))
        fatal("in '--threads=%s', the count must be 1 or 2", value);
    return *value - '0';
}

static bool take_valued(const char *argument) {
    const char *value;
    if ((value = after(argument, "--param=ssp-buffer-size=")))
        options.smallest_guarded_buffer = strtoul(value, NULL, 10);
    else if ((value = after(argument, "--param=tsan-distinguish-volatile=")))
        options.hooks_tell_volatile = strtoul(value, NULL, 10);
    else if ((value = after(argument, "--param=tsan-instrument-func-entry-exit=")))
        options.hooks_skip_entries = !strtoul(value, NULL, 10);
    else if ((value = after(argument, "-fpasses=")))
        options.passes = value;
    else if ((value = after(argument, "-flto-link=")))
        options.link_jobs = MAX((unsigned)strtoul(value, NULL, 10), 1);
    else if ((value = after(argument, "--threads=")))
        options.threads = thread_count(value);
    else if ((value = after(argument, "-fstack-usage-file=")))
        options.stack_usage_file = value;
    else if ((value = after(argument, "-fsplit-dwarf-file=")))
        options.split_dwarf_file = value;
    else if ((value = after(argument, "-fcoverage-stem=")))
        options.profiling.stem = value;
    return value;
}

// Any option that is not in lib/c/options.def.
static bool take_other(const char *argument) {
    if (string_equal(argument, "--help"))
        program_print_and_exit(help);
    if (string_equal(argument, "--version"))
        program_print_version();
    const Processor *processor = processor_of(options.target);
    return take_view(argument) || take_valued(argument) ||
           processor->take_option(&options.file_settings.features, argument) ||
           warning_take_option(argument) || diag_take_option(argument) ||
           checks_take_option(&options.checks, argument) ||
           is_tuning_option(options.target, argument);
}

// The target and the dialect give the defaults of other options, wherever they stand.
static void set_defaults(int argc, char **argv) {
    options.target = chosen_target(argv);
    if (options.target->is_bare)
        fatal(ONLY_ASSEMBLY, options.target->name);
    for (int i = 1; i < argc; i++) {
        if (string_equal(argv[i], "-o"))
            i++;
        else
            dialect_take_option(&options.dialect, argv[i]);
    }
    options.file_settings = default_settings(options.target);
    options.unsigned_char = !options.target->char_is_signed;
    // As in gcc 12. RISC-V's linker scripts, such as xv6's, leave no place for the tables.
    options.unwind_tables = !target_is_riscv(options.target);
    options.gnu_keywords = options.dialect.is_gnu;
    options.gnu89_inline = options.dialect.year < C99;
    options.verify = getenv("MINI_VERIFY") != NULL;
}

// A report finds the calls and their lines in the debug information, and the values of variables
// too if the code is not optimised.
static void describe_for_reports(void) {
    if (!has_chosen_debug_level && !options.debug_level)
        options.debug_level = options.file_settings.optimization ? 1 : 2;
    options.unwind_tables = true;
}

void parse_options(int argc, char **argv) {
    set_defaults(argc, argv);
    for (int i = 1; i < argc; i++) {
        const char *argument = argv[i];
        if (argument[0] != '-' || !argument[1]) {
            if (options.input)
                fatal("there are two inputs, %s and %s; give one", options.input, argument);
            options.input = argument;
        } else if (starts_with(argument, "-o")) {
            options.output = argument[2] ? argument + 2 : argv[++i];
            if (!options.output)
                fatal("-o needs a file name");
        } else {
            GivenOption option = shared_option_read(options.target, argv, &i, TO_CC1);
            if (!(option.id ? take_shared(option) : take_other(argument)))
                fatal("the option %s is not supported", argument);
        }
    }
    if (options.checks.enabled && !options.target->shadow_offset)
        fatal("'-fsanitize' is not supported for %s", options.target->name);
    options.exceptions |= options.non_call_exceptions;
    options.unwind_tables |= wants_unwind_tables || options.exceptions;
    if (diag_error_count)
        exit(EXIT_FAILURE);
    options.file_settings.checks |= options.checks.enabled;
    options.file_settings.hooks = options.checks.hooks;
    if (options.checks.hooks & HOOK_RACES && !target_is_x86(options.target))
        fatal("'-fsanitize=thread' is not supported for %s", options.target->name);
    if (options.checks.hooks & HOOK_RACES && options.checks.hooks & HOOK_ACCESSES)
        fatal("'-fsanitize=thread' cannot be used with '-fsanitize=kernel-address'");
    if (reporting_checks(&options.checks))
        describe_for_reports();
    options.profiling.is_wanted =
        wants_coverage() || options.profiling.calls_profiler || options.profiling.calls_hooks;
    options.no_builtins |= options.freestanding;
    options.input = options.input ? options.input : "-";
    options.output = options.output ? options.output : "-";
}

const char *beside_output(const char *suffix) {
    const char *model =
        string_equal(options.output, "-") ? path_base_name(options.input) : options.output;
    const char *dot = strrchr(path_base_name(model), '.');
    return format_string("%.*s%s", (int)(dot ? (size_t)(dot - model) : strlen(model)), model,
                         suffix);
}

// The last map that matches is the one that counts.
const char *mapped_path(Arena *arena, const char *path) {
    for (size_t i = options.prefix_maps.count; i-- > 0;) {
        const char *old = options.prefix_maps.items[i], *equals = strchr(old, '=');
        if (strncmp(path, old, equals - old) != 0)
            continue;
        const char *rest = path + (equals - old);
        char *mapped = arena_allocate(arena, strlen(equals) + strlen(rest));
        stpcpy(stpcpy(mapped, equals + 1), rest);
        return mapped;
    }
    return path;
}
