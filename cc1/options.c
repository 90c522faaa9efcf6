// The command line of mini-cc1. Options keep gcc's spellings, so the driver passes them unchanged.
#include "cc1/options.h"

#include "lib/c/tuning.h"
#include "lib/diag/program.h"
#include "lib/diag/warning.h"

Options options = {.dialect = {C17, true},
                   .unwind_tables = true,
                   .red_zone = true,
                   .dwarf_version = 5,
                   .smallest_guarded_buffer = 8};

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
    "  -fdump-tokens -fdump-ast -fdump-ir\n"
    "                          show the program at that stage\n"
    "  --help, --version\n"
    "\n"
    "man mini-cc1 lists every option.\n";

// Each is turned on by -fNAME and off by -fno-NAME.
static const struct {
    const char *name;
    bool *flag;
    bool on; // what -fNAME stores
} switches[] = {
    {"asm", &options.gnu_keywords, true},
    {"asynchronous-unwind-tables", &options.unwind_tables, true},
    {"builtin", &options.no_builtins, false},
    {"check-types", &options.no_type_records, false},
    {"common", &options.common, true},
    {"data-sections", &options.data_sections, true},
    {"dump-ast", &options.dump_ast, true},
    {"dump-ir", &options.dump_ir, true},
    {"dump-tokens", &options.dump_tokens, true},
    {"eliminate-unused-debug-types", &options.describes_unused_types, false},
    {"exceptions", &options.exceptions, true},
    {"freestanding", &options.freestanding, true},
    {"function-sections", &options.function_sections, true},
    {"gnu89-inline", &options.gnu89_inline, true},
    {"hosted", &options.freestanding, false},
    {"ident", &options.no_ident, false},
    {"library-types", &options.library_types, true},
    {"merge-constants", &options.no_merged_strings, false},
    {"permissive", &options.permissive, true},
    {"short-enums", &options.short_enums, true},
    {"signed-char", &options.unsigned_char, false},
    {"syntax-only", &options.syntax_only, true},
    {"unsigned-char", &options.unsigned_char, true},
    {"verbose-asm", &options.verbose_assembly, true},
    {"verify", &options.verify, true},
};

// Settings with several values. Each list ends with a null spelling.
typedef struct Choice {
    const char *spelling;
    int value;
} Choice;

static const Choice code_models[] = {
    {"-fPIE", CODE_PIE},      {"-fpie", CODE_PIE},      {"-fPIC", CODE_PIC},
    {"-fpic", CODE_PIC},      {"-fno-pic", CODE_FIXED}, {"-fno-PIC", CODE_FIXED},
    {"-fno-pie", CODE_FIXED}, {"-fno-PIE", CODE_FIXED}, {0},
};
static const Choice visibilities[] = {
    {"-fvisibility=default", VISIBILITY_DEFAULT},
    {"-fvisibility=protected", VISIBILITY_PROTECTED},
    {"-fvisibility=hidden", VISIBILITY_HIDDEN},
    {"-fvisibility=internal", VISIBILITY_INTERNAL},
    {0},
};
static const Choice tls_models[] = {
    {"-ftls-model=global-dynamic", TLS_GLOBAL_DYNAMIC},
    {"-ftls-model=local-dynamic", TLS_LOCAL_DYNAMIC},
    {"-ftls-model=initial-exec", TLS_INITIAL_EXEC},
    {"-ftls-model=local-exec", TLS_LOCAL_EXEC},
    {0},
};
enum { MARK_BRANCHES = 1, MARK_RETURNS = 2 };
static const Choice control_flow_marks[] = {
    {"-fcf-protection=none", 0},
    {"-fcf-protection=branch", MARK_BRANCHES},
    {"-fcf-protection=return", MARK_RETURNS},
    {"-fcf-protection=full", MARK_BRANCHES | MARK_RETURNS},
    {"-fcf-protection", MARK_BRANCHES | MARK_RETURNS},
    {0},
};
static const Choice debug_levels[] = {
    {"-g0", 0},    {"-g1", 1},    {"-g", 2},     {"-g2", 2},    {"-g3", 3},     {"-ggdb", 2},
    {"-ggdb0", 0}, {"-ggdb1", 1}, {"-ggdb2", 2}, {"-ggdb3", 3}, {"-gdwarf", 2}, {0},
};
static const Choice dwarf_versions[] = {{"-gdwarf-4", 4}, {"-gdwarf-5", 5}, {0}};
static const Choice syntaxes[] = {{"-masm=att", false}, {"-masm=intel", true}, {0}};
static const Choice red_zones[] = {{"-mno-red-zone", false}, {"-mred-zone", true}, {0}};

static bool choose(const Choice *choices, const char *argument, int *value) {
    for (; choices->spelling; choices++) {
        if (string_equal(argument, choices->spelling)) {
            *value = choices->value;
            return true;
        }
    }
    return false;
}

static bool take_choice(const char *argument) {
    int value;
    if (choose(code_models, argument, &value)) {
        options.code_model = value;
    } else if (choose(visibilities, argument, &value)) {
        options.visibility = value;
    } else if (choose(tls_models, argument, &value)) {
        options.tls_model = value;
    } else if (choose(control_flow_marks, argument, &value)) {
        options.mark_branch_targets = value & MARK_BRANCHES;
        options.mark_returns = value & MARK_RETURNS;
    } else if (choose(debug_levels, argument, &value)) {
        options.debug_level = value;
    } else if (choose(dwarf_versions, argument, &value)) {
        options.dwarf_version = value;
        options.debug_level = MAX(options.debug_level, 2);
    } else if (choose(syntaxes, argument, &value)) {
        options.intel_syntax = value;
    } else if (choose(red_zones, argument, &value)) {
        options.red_zone = value;
    } else {
        return processor_of(options.target)
                   ->take_option(&options.file_settings.features, argument) == PROCESSOR_TAKEN;
    }
    return true;
}

static bool take_switch(const char *argument) {
    if (!starts_with(argument, "-f"))
        return false;
    bool negated = starts_with(argument, "-fno-");
    const char *name = argument + strlen(negated ? "-fno-" : "-f");
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (string_equal(name, switches[i].name)) {
            *switches[i].flag = switches[i].on != negated;
            return true;
        }
    }
    return false;
}

// The rest of the argument if it has this prefix, and otherwise NULL.
static const char *after(const char *argument, const char *prefix) {
    return starts_with(argument, prefix) ? argument + strlen(prefix) : NULL;
}

static bool take_valued(const char *argument) {
    const char *value;
    if ((value = after(argument, "-fno-builtin-"))) {
        VECTOR_PUSH(options.disabled_builtins, value);
    } else if ((value = after(argument, "--param=ssp-buffer-size="))) {
        options.smallest_guarded_buffer = strtoul(value, NULL, 10);
    } else if ((value = after(argument, "-fpasses="))) {
        options.passes = value;
    } else if ((value = after(argument, "-ffile-prefix-map=")) ||
               (value = after(argument, "-fdebug-prefix-map="))) {
        if (!strchr(value, '='))
            fatal("%s needs the form OLD=NEW", argument);
        VECTOR_PUSH(options.prefix_maps, value);
    }
    return value;
}

// The target and the dialect give the defaults of other options, wherever they stand.
static void set_defaults(int argc, char **argv) {
    options.target = target_by_program_name(argv[0]);
    for (int i = 1; i < argc; i++) {
        if (string_equal(argv[i], "-o"))
            i++;
        else
            dialect_take_option(&options.dialect, argv[i]);
    }
    options.file_settings = default_settings(options.target);
    options.unsigned_char = !options.target->char_is_signed;
    options.gnu_keywords = options.dialect.is_gnu;
    options.gnu89_inline = options.dialect.year < C99;
    options.verify = getenv("MINI_VERIFY") != NULL;
}

void parse_options(int argc, char **argv) {
    bool wants_unwind_tables = false;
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
        } else if (string_equal(argument, "--help")) {
            program_print_and_exit(help);
        } else if (string_equal(argument, "--version")) {
            program_print_version();
        } else if (string_equal(argument, "-funwind-tables")) {
            wants_unwind_tables = true;
        } else if (string_equal(argument, "-fno-unwind-tables")) {
            wants_unwind_tables = false;
        } else if (!take_switch(argument) && !take_choice(argument) && !take_valued(argument) &&
                   !settings_take_option(&options.file_settings, argument) &&
                   !dialect_take_option(&options.dialect, argument) &&
                   !warning_take_option(argument) && !diag_take_option(argument) &&
                   !is_tuning_option(argument)) {
            fatal("the option %s is not supported", argument);
        }
    }
    options.unwind_tables |= wants_unwind_tables || options.exceptions;
    options.no_builtins |= options.freestanding;
    options.input = options.input ? options.input : "-";
    options.output = options.output ? options.output : "-";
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
