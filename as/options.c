// The command line. The options are those of GNU as that compilers and build systems pass.
#include "as/assembler.h"
#include "lib/base/output.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

#include <stdio.h>

static const Machine *const MACHINES[ARCHITECTURE_COUNT] = {
    [ARCHITECTURE_X86_64] = &x86_64_machine,   [ARCHITECTURE_I386] = &i386_machine,
    [ARCHITECTURE_AARCH64] = &aarch64_machine, [ARCHITECTURE_RISCV64] = &riscv_machine,
    [ARCHITECTURE_RISCV32] = &riscv_machine,
};

static const char COMMON_OPTIONS[] =
    "  -o FILE                  write the object to FILE, not a.out\n"
    "  -I FOLDER                look in FOLDER for .include and .incbin\n"
    "  --defsym NAME=VALUE      define a symbol\n"
    "  --target=TRIPLE          assemble for this machine\n"
    "  -al[=FILE]               list each line with its address and bytes\n"
    "  -as[=FILE]               list the symbols; -a lists both\n"
    "  -adhln[=FILE]            as -al, with the lines of C and no debug sections\n"
    "  --encoding               as -al, and name the parts of each instruction\n"
    "  -g, --gdwarf-N           describe the assembly source to debuggers (N is 2 to 5)\n"
    "  --gstabs, --gstabs+      as -g: the lines are in DWARF, not stabs\n"
    "  --lines-for-linker       record lines for the linker's messages only\n"
    "  --seal-ir                vouch that the section .mini.ir is the IR of this object\n"
    "  --debug-prefix-map OLD=NEW\n"
    "                           rewrite paths in debug information\n"
    "  --compress-debug-sections[=zlib|none], --nocompress-debug-sections\n"
    "  --noexecstack, --execstack\n"
    "                           say whether the code needs an executable stack\n"
    "  -L, --keep-locals        keep .L labels in the symbol table\n"
    "  -W, --no-warn, --warn, --fatal-warnings\n"
    "  -fdiagnostics-color[=always|never|auto]\n"
    "  --gsframe=no, -Qy, -Qn, -O0\n"
    "                           accepted, with no effect\n"
    "  -v                       print the version and go on\n"
    "  --help, --version\n";

// Generators of assembly, such as OpenSSL's, choose their syntax and their instructions by these
// words in the answer to -v. We have the instructions of that version.
static const char LIKENESS[] = "(compatible with GNU assembler version 2.40)";

// Linux and glibc take an assembler only if this line begins so and ends in a version they know.
static const char VERSION_LINE[] = "GNU assembler compatible: mini-as (mini) " MINI_VERSION
                                   ", with the features of version 2.40\n";

// Drivers pass these, and they ask for what is done anyway.
static const char *const NEEDLESS[] = {"--gsframe=no", "-Qy", "-Qn", "-O0"};

typedef struct Arguments {
    char **next, **end;
    const char *current;
} Arguments;

static bool is_either(const char *argument, const char *one, const char *other) {
    return string_equal(argument, one) || string_equal(argument, other);
}

// The value of "-o FILE", "-oFILE", "--long VALUE" or "--long=VALUE"; NULL for another option.
static const char *value_of(Arguments *arguments, const char *name) {
    if (!starts_with(arguments->current, name))
        return NULL;
    const char *rest = arguments->current + strlen(name);
    if (*rest && name[1] == '-')
        return *rest == '=' ? rest + 1 : NULL;
    if (*rest)
        return rest;
    if (arguments->next == arguments->end)
        fatal("%s needs a value", name);
    return *arguments->next++;
}

static const char *pair(const char *value, const char *option, const char *shape) {
    if (!strchr(value, '='))
        fatal("%s takes %s, not '%s'", option, shape, value);
    return value;
}

static bool take_valued(Options *options, Arguments *arguments) {
    const char *value;
    if ((value = value_of(arguments, "-o")))
        options->output = value;
    else if ((value = value_of(arguments, "-I")))
        VECTOR_PUSH(options->include_folders, value);
    else if ((value = value_of(arguments, "--defsym")) || (value = value_of(arguments, "-defsym")))
        VECTOR_PUSH(options->definitions, pair(value, "--defsym", "NAME=VALUE"));
    else if ((value = value_of(arguments, "--debug-prefix-map")))
        VECTOR_PUSH(options->prefix_maps, pair(value, "--debug-prefix-map", "OLD=NEW"));
    return value;
}

bool flip_switch(const Switch *switches, size_t count, const char *argument) {
    for (size_t i = 0; i < count; i++) {
        if (string_equal(argument, switches[i].spelling)) {
            *switches[i].setting = switches[i].value;
            return true;
        }
    }
    return false;
}

static bool take_switch(Options *options, const char *argument) {
    const Switch switches[] = {
        {"-g", &options->describes_source, true},
        {"--gen-debug", &options->describes_source, true},
        {"--gstabs", &options->describes_source, true},
        {"--gstabs+", &options->describes_source, true},
        {"-gstabs", &options->describes_source, true},
        {"-gstabs+", &options->describes_source, true},
        {"--lines-for-linker", &options->lines_for_linker, true},
        {"--seal-ir", &options->seals_ir, true},
        {"--compress-debug-sections", &options->compresses_debug, true},
        {"--compress-debug-sections=zlib", &options->compresses_debug, true},
        {"--compress-debug-sections=zlib-gabi", &options->compresses_debug, true},
        {"--compress-debug-sections=none", &options->compresses_debug, false},
        {"--nocompress-debug-sections", &options->compresses_debug, false},
        {"-L", &options->keeps_temporaries, true},
        {"--keep-locals", &options->keeps_temporaries, true},
        {"-W", &options->hides_warnings, true},
        {"--no-warn", &options->hides_warnings, true},
        {"--warn", &options->hides_warnings, false},
        {"--fatal-warnings", &options->warnings_are_fatal, true},
        {"--encoding", &options->lists_encodings, true},
    };
    if (flip_switch(switches, COUNT_OF(switches), argument))
        return true;
    for (size_t i = 0; i < COUNT_OF(NEEDLESS); i++)
        if (string_equal(argument, NEEDLESS[i]))
            return true;
    return false;
}

static bool take_dwarf_version(Options *options, const char *argument) {
    const char *rest = argument + strspn(argument, "-");
    if (!starts_with(rest, "gdwarf"))
        return false;
    rest += strlen("gdwarf");
    rest += *rest == '-';
    if (*rest < '2' || *rest > '5' || rest[1])
        return false;
    options->dwarf_version = *rest - '0';
    options->describes_source = true;
    return true;
}

// The letters other than d, h, l and s adjust the pages of GNU's listing, and change nothing here.
static bool take_listing(Options *options, const char *argument) {
    if (argument[1] != 'a')
        return false;
    const char *letters = argument + 2;
    size_t count = strspn(letters, "cdghlmns");
    if (letters[count] && letters[count] != '=')
        return false;
    bool lines = memchr(letters, 'l', count), symbols = memchr(letters, 's', count);
    options->lists_lines |= lines || !symbols;
    options->lists_symbols |= symbols || !lines;
    options->lists_source |= memchr(letters, 'h', count) || (!lines && !symbols);
    options->omits_debugging |= memchr(letters, 'd', count) != NULL;
    if (letters[count])
        options->listing_path = letters + count + 1;
    return true;
}

static bool take_target(Assembler *as, Arguments *arguments) {
    for (size_t i = 0; i < ARCHITECTURE_COUNT; i++) {
        if (MACHINES[i]->chosen_by && string_equal(arguments->current, MACHINES[i]->chosen_by)) {
            as->target = all_targets[i];
            return true;
        }
    }
    const char *triple = value_of(arguments, "--target");
    if (triple)
        as->target = target_by_triple_or_exit(triple);
    return triple;
}

static void print_help(const Machine *machine) {
    program_print_and_exit(format_string(
        "usage: mini-as [OPTION...] [FILE...]\n"
        "Assembles %s into an ELF object file.\n"
        "With no FILE, or when FILE is -, reads standard input.\n\n%s\nFor this machine:\n%s",
        machine->help_subject, COMMON_OPTIONS, machine->help_options));
}

static void take_other(Assembler *as, const char *argument) {
    Options *options = &as->options;
    if (string_equal(argument, "--help"))
        print_help(as->machine);
    else if (string_equal(argument, "--version"))
        program_print_and_exit(VERSION_LINE);
    else if (is_either(argument, "-v", "-V"))
        fprintf(stderr, "%s (mini) %s %s\n", program_name, MINI_VERSION, LIKENESS);
    else if (string_equal(argument, "--noexecstack"))
        options->stack_note = STACK_NOT_EXECUTABLE;
    else if (string_equal(argument, "--execstack"))
        options->stack_note = STACK_EXECUTABLE;
    else if (starts_with(argument, "--gsframe"))
        fatal("%s is not supported: mini writes .eh_frame, but no .sframe", argument);
    else if (!as->machine->take_option(as, argument))
        fatal("unknown option '%s'; see mini-as --help", argument);
}

// The target may be named last, so what is not a common option waits until all have been seen.
void options_parse(Assembler *as, int argc, char **argv) {
    Options *options = &as->options;
    *options = (Options){.output = "a.out", .listing_path = "-", .dwarf_version = 3};
    as->target = target_by_program_name(argv[0]);
    Arguments arguments = {.next = argv + 1, .end = argv + argc};
    Strings others = {0};
    while (arguments.next < arguments.end) {
        const char *argument = arguments.current = *arguments.next++;
        if (is_either(argument, "-", "--"))
            VECTOR_PUSH(options->inputs, "-");
        else if (argument[0] != '-')
            VECTOR_PUSH(options->inputs, argument);
        else if (!take_target(as, &arguments) && !take_switch(options, argument) &&
                 !take_valued(options, &arguments) && !take_dwarf_version(options, argument) &&
                 !take_listing(options, argument) && !diag_take_option(argument))
            VECTOR_PUSH(others, argument);
    }
    as->machine = MACHINES[as->target->architecture];
    as->machine_state = arena_allocate(&as->arena, as->machine->state_size);
    as->relocations = relocation_table(as->target->elf_machine);
    for (size_t i = 0; i < others.count; i++)
        take_other(as, others.items[i]);
    VECTOR_FREE(others);
    if (!options->inputs.count)
        VECTOR_PUSH(options->inputs, "-");
    options->lists_lines |= options->lists_encodings;
}
