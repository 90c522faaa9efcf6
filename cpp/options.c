#include "cpp/options.h"

#include "cpp/dependencies.h"
#include "lib/c/tuning.h"
#include "lib/diag/program.h"
#include "lib/diag/warning.h"

static const char HELP[] =
    "usage: mini-cpp [OPTION]... [INPUT [OUTPUT]]\n"
    "Preprocess C. Standard input and output are the defaults.\n"
    "\n"
    "  -o FILE                    write to FILE\n"
    "  -D NAME[=BODY], -U NAME    define or undefine a macro\n"
    "  -include FILE              read FILE first; -imacros FILE keeps only its macros\n"
    "  -I DIR                     search DIR for headers; also -iquote, -isystem, -idirafter\n"
    "  -nostdinc, --sysroot=DIR   drop the standard folders, or find them under DIR\n"
    "  -std=NAME, -ansi           choose the dialect (default gnu17)\n"
    "  -x assembler-with-cpp      the input is assembly\n"
    "  -P                         write no line markers\n"
    "  -C                         keep comments\n"
    "  -dM, -dD                   list the macros instead of the text, or along with it\n"
    "  -M, -MM, -MD, -MMD         write a rule for make; see also -MF, -MT, -MQ, -MP, -MG\n"
    "  -H                         show the tree of included files\n"
    "  -v                         show the folders that are searched\n"
    "  -ftrace-macro[=NAME]       show each step of macro expansion\n"
    "  -Wall, -Werror, -w         choose warnings, as for the compiler\n"
    "\n"
    "See mini-cpp(1) for the rest.\n";

typedef struct Arguments {
    char **words;
    int index, count;
} Arguments;

// The value of an option such as -I, joined to it or in the next word. NULL for another option.
static const char *value_of(Arguments *arguments, const char *option) {
    const char *word = arguments->words[arguments->index];
    if (!starts_with(word, option))
        return NULL;
    const char *joined = word + strlen(option);
    if (*joined)
        return joined + (option[1] == '-' && *joined == '=');
    if (++arguments->index == arguments->count)
        fatal("missing argument to '%s'", option);
    return arguments->words[arguments->index];
}

static bool take_switch(Options *options, const char *word) {
    const struct {
        const char *spelling;
        bool *setting, value;
    } switches[] = {
        {"-P", &options->omits_markers, true},
        {"-C", &options->keeps_comments, true},
        {"-H", &options->lists_headers, true},
        {"-v", &options->lists_folders, true},
        {"-dM", &options->lists_macros, true},
        {"-dD", &options->keeps_definitions, true},
        {"-MP", &options->dependencies.adds_phony_targets, true},
        {"-MG", &options->dependencies.allows_missing, true},
        {"-nostdinc", &options->omits_standard_folders, true},
        {"-undef", &options->omits_target_macros, true},
        {"-trigraphs", &options->converts_trigraphs, true},
        {"-pthread", &options->uses_threads, true},
        {"-fworking-directory", &options->names_working_folder, true},
        {"-fno-working-directory", &options->names_working_folder, false},
        {"-fmacro-notes", &options->writes_notes, true},
        {"-funsigned-char", &options->char_is_unsigned, true},
        {"-fno-signed-char", &options->char_is_unsigned, true},
        {"-fsigned-char", &options->char_is_unsigned, false},
        {"-fno-unsigned-char", &options->char_is_unsigned, false},
        {"-fexceptions", &options->has_exceptions, true},
        {"-ffreestanding", &options->is_freestanding, true},
        {"-fhosted", &options->is_freestanding, false},
        {"-fno-inline", &options->forbids_inlining, true},
        {"-finline", &options->forbids_inlining, false},
        {"-fgnu89-inline", &options->has_gnu89_inline, true},
        {"-fno-gnu89-inline", &options->has_gnu89_inline, false},
    };
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (string_equal(word, switches[i].spelling)) {
            *switches[i].setting = switches[i].value;
            return true;
        }
    }
    return false;
}

// Each level is the value of the macro that announces it.
static bool take_level(Options *options, const char *word) {
    int *pic = &options->pic_level, *stack = &options->stack_protection;
    int *flow = &options->control_flow_protection;
    const struct {
        const char *spelling;
        int *setting, level;
    } levels[] = {
        {"-fpic", pic, 1},
        {"-fPIC", pic, 2},
        {"-fpie", pic, 1},
        {"-fPIE", pic, 2},
        {"-fno-pic", pic, 0},
        {"-fno-PIC", pic, 0},
        {"-fno-pie", pic, 0},
        {"-fno-PIE", pic, 0},
        {"-fno-stack-protector", stack, 0},
        {"-fstack-protector", stack, 1},
        {"-fstack-protector-all", stack, 2},
        {"-fstack-protector-strong", stack, 3},
        {"-fstack-protector-explicit", stack, 4},
        {"-fcf-protection=none", flow, 0},
        {"-fcf-protection=branch", flow, 1},
        {"-fcf-protection=return", flow, 2},
        {"-fcf-protection=full", flow, 3},
        {"-fcf-protection", flow, 3},
    };
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        if (!string_equal(word, levels[i].spelling))
            continue;
        *levels[i].setting = levels[i].level;
        if (levels[i].setting == pic)
            options->is_pie = levels[i].level && (ends_with(word, "pie") || ends_with(word, "PIE"));
        return true;
    }
    return false;
}

static bool take_list_item(Options *options, Arguments *arguments) {
    const struct {
        const char *spelling;
        Strings *list;
    } lists[] = {
        {"-I", &options->folders[FOLDER_ANGLE]},
        {"-iquote", &options->folders[FOLDER_QUOTE]},
        {"-isystem", &options->folders[FOLDER_SYSTEM]},
        {"-idirafter", &options->folders[FOLDER_AFTER]},
        {"--embed-dir", &options->embed_folders},
        {"-include", &options->forced_includes},
        {"-imacros", &options->macro_files},
        {"-MT", &options->dependencies.targets},
        {"-ffile-prefix-map=", &options->prefix_maps},
        {"-fmacro-prefix-map=", &options->prefix_maps},
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const char *value = value_of(arguments, lists[i].spelling);
        if (!value)
            continue;
        if (lists[i].list == &options->prefix_maps && !strchr(value, '='))
            fatal("'%s' needs OLD=NEW", lists[i].spelling);
        VECTOR_PUSH(*lists[i].list, value);
        return true;
    }
    return false;
}

static bool take_dependency_mode(DependencyOptions *dependencies, const char *word) {
    if (!string_equal(word, "-M") && !string_equal(word, "-MM") && !string_equal(word, "-MD") &&
        !string_equal(word, "-MMD"))
        return false;
    dependencies->is_wanted = true;
    dependencies->is_only_output |= !ends_with(word, "D");
    dependencies->omits_system = starts_with(word, "-MM");
    return true;
}

// A definition ends at its first newline, so that it cannot hold a second directive.
static const char *definition_line(const char *value) {
    int length = (int)strcspn(value, "\r\n"), name_length = (int)strcspn(value, "=\r\n");
    if (name_length == length)
        return format_string("#define %.*s 1", length, value);
    return format_string("#define %.*s %.*s", name_length, value, length - name_length - 1,
                         value + name_length + 1);
}

static bool names_assembly(const char *language) {
    if (string_equal(language, "assembler-with-cpp"))
        return true;
    if (!string_equal(language, "c") && !string_equal(language, "c-header"))
        fatal("the language '%s' is not supported; choose c or assembler-with-cpp", language);
    return false;
}

static void set_output(Options *options, const char *path) {
    if (options->output)
        fatal("two outputs were named, '%s' and '%s'", options->output, path);
    options->output = path;
}

static bool take_valued(Options *options, Arguments *arguments, const char **language) {
    const char *value = NULL;
    if ((value = value_of(arguments, "-D")))
        VECTOR_PUSH(options->directives, definition_line(value));
    else if ((value = value_of(arguments, "-U")))
        VECTOR_PUSH(options->directives,
                    format_string("#undef %.*s", (int)strcspn(value, "\r\n"), value));
    else if ((value = value_of(arguments, "-o")))
        set_output(options, value);
    else if ((value = value_of(arguments, "-x")))
        *language = string_equal(value, "none") ? NULL : value;
    else if ((value = value_of(arguments, "-MF")))
        options->dependencies.path = value;
    else if ((value = value_of(arguments, "-MQ")))
        VECTOR_PUSH(options->dependencies.targets, quoted_for_make(value));
    else if ((value = value_of(arguments, "--sysroot")) ||
             (value = value_of(arguments, "-isysroot")))
        options->sysroot = value;
    return value;
}

static bool take_word(Options *options, const char *word) {
    if (string_equal(word, "--help"))
        program_print_and_exit(HELP);
    if (string_equal(word, "--version"))
        program_print_version();
    if (word[0] != '-' || !word[1]) {
        if (options->input)
            set_output(options, word);
        else
            options->input = word;
    } else if (string_equal(word, "-ftrace-macro") || starts_with(word, "-ftrace-macro=")) {
        options->traced_macro = strchr(word, '=') ? strchr(word, '=') + 1 : "";
    } else {
        return string_equal(word, "-E") || optimization_take_option(&options->optimization, word) ||
               processor_of(options->target)->take_option(&options->features, word) ==
                   PROCESSOR_TAKEN ||
               take_switch(options, word) || take_level(options, word) ||
               take_dependency_mode(&options->dependencies, word) ||
               dialect_take_option(&options->dialect, word) || warning_take_option(word) ||
               diag_take_option(word) || is_tuning_option(word);
    }
    return true;
}

static void check_dependency_options(const DependencyOptions *dependencies) {
    if (dependencies->allows_missing && !dependencies->is_only_output)
        fatal("-MG needs -M or -MM");
    if (!dependencies->is_wanted &&
        (dependencies->path || dependencies->targets.count || dependencies->adds_phony_targets))
        fatal("-MF, -MT, -MQ and -MP need one of -M, -MM, -MD and -MMD");
}

void parse_options(Options *options, int argc, char **argv) {
    const Target *target = target_by_program_name(argv[0]);
    *options = (Options){.target = target,
                         .dialect = DEFAULT_DIALECT,
                         .sysroot = "",
                         .features.chosen = processor_of(target)->baseline,
                         .char_is_unsigned = !target->char_is_signed,
                         .pic_level = 2,
                         .is_pie = true};
    const char *language = NULL;
    for (Arguments arguments = {argv, 1, argc}; arguments.index < argc; arguments.index++) {
        const char *word = argv[arguments.index];
        if (!take_valued(options, &arguments, &language) && !take_list_item(options, &arguments) &&
            !take_word(options, word))
            fatal("unknown option '%s'", word);
    }
    check_dependency_options(&options->dependencies);
    if (!options->input)
        options->input = "-";
    if (!options->output)
        options->output = "-";
    options->is_assembly =
        language ? names_assembly(language)
                 : ends_with(options->input, ".S") || ends_with(options->input, ".sx");
    options->converts_trigraphs |= dialect_has_trigraphs(options->dialect);
    if (options->dependencies.is_only_output) // as in gcc: the compilation will give them again
        warning_take_option("-w");
}
