#include "cpp/options.h"

#include "cpp/dependencies.h"
#include "lib/base/make.h"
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
    "  -traditional-cpp           work on text, as before C89\n"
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

// The value of an option such as -o, joined to it or in the next word. NULL for another option.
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

// A definition ends at its first newline, so that it cannot hold a second directive.
static const char *definition_line(const char *value) {
    int length = (int)strcspn(value, "\r\n"), name_length = (int)strcspn(value, "=\r\n");
    if (name_length == length)
        return format_string("#define %.*s 1", length, value);
    return format_string("#define %.*s %.*s", name_length, value, length - name_length - 1,
                         value + name_length + 1);
}

static void add_prefix_map(Options *options, GivenOption option) {
    if (!strchr(option.text, '='))
        fatal("'%.*s' needs OLD=NEW", (int)(option.text - option.word), option.word);
    VECTOR_PUSH(options->prefix_maps, option.text);
}

// Each of the next four functions takes one group of lib/c/options.def, and gives false for the
// others.

static bool take_input_option(Options *options, GivenOption option) {
    const char *text = option.text;
    switch (option.id) {
    case OPTION_DEFINE: VECTOR_PUSH(options->directives, definition_line(text)); break;
    case OPTION_UNDEFINE:
        VECTOR_PUSH(options->directives,
                    format_string("#undef %.*s", (int)strcspn(text, "\r\n"), text));
        break;
    case OPTION_ANGLE_FOLDER: VECTOR_PUSH(options->folders[FOLDER_ANGLE], text); break;
    case OPTION_QUOTE_FOLDER: VECTOR_PUSH(options->folders[FOLDER_QUOTE], text); break;
    case OPTION_SYSTEM_FOLDER: VECTOR_PUSH(options->folders[FOLDER_SYSTEM], text); break;
    case OPTION_AFTER_FOLDER: VECTOR_PUSH(options->folders[FOLDER_AFTER], text); break;
    case OPTION_EMBED_FOLDER: VECTOR_PUSH(options->embed_folders, text); break;
    case OPTION_FORCED_INCLUDE: VECTOR_PUSH(options->forced_includes, text); break;
    case OPTION_MACRO_FILE: VECTOR_PUSH(options->macro_files, text); break;
    case OPTION_HEADER_ROOT: options->sysroot = text; break;
    case OPTION_NO_STANDARD_FOLDERS: options->omits_standard_folders = true; break;
    case OPTION_NO_TARGET_MACROS: options->omits_target_macros = true; break;
    case OPTION_TRIGRAPHS: options->converts_trigraphs = true; break;
    case OPTION_ASCII_INPUT: options->takes_only_ascii = option.value; break;
    case OPTION_TRADITIONAL: options->is_traditional = true; break;
    case OPTION_DOLLARS:
        options->has_no_dollars = !option.value;
        options->has_chosen_dollars = true;
        break;
    case OPTION_FOLDER_PREFIX: options->folder_prefix = text; break;
    case OPTION_PREFIXED_FOLDER:
    case OPTION_PREFIXED_ANGLE_FOLDER:
        VECTOR_PUSH(
            options->folders[option.id == OPTION_PREFIXED_FOLDER ? FOLDER_SYSTEM : FOLDER_ANGLE],
            options->folder_prefix ? format_string("%s%s", options->folder_prefix, text)
                                   : format_string("%s/lib/mini/%s", program_prefix(), text));
        break;
    case OPTION_DIALECT: return dialect_take_option(&options->dialect, option.word);
    case OPTION_WORD_BITS:
    case OPTION_TARGET: break; // it was found first
    default: return false;
    }
    return true;
}

static bool take_output_option(Options *options, GivenOption option) {
    switch (option.id) {
    case OPTION_LIST_HEADERS: options->lists_headers = true; break;
    case OPTION_TRACE_MACRO: options->traced_macro = option.text; break;
    case OPTION_NO_MARKERS: options->omits_markers = true; break;
    case OPTION_KEEP_COMMENTS: options->keeps_comments = true; break;
    case OPTION_LIST_MACROS: options->lists_macros = true; break;
    case OPTION_KEEP_DEFINITIONS: options->keeps_definitions = true; break;
    case OPTION_WORKING_FOLDER: options->names_working_folder = option.value; break;
    case OPTION_FILE_PREFIX_MAP:
    case OPTION_MACRO_PREFIX_MAP: add_prefix_map(options, option); break;
    default: return false;
    }
    return true;
}

static bool take_rule_option(DependencyOptions *rule, GivenOption option) {
    switch (option.id) {
    case OPTION_RULE:
        rule->is_wanted = true;
        rule->is_only_output |= (option.value & RULE_ALONE) != 0;
        rule->omits_system = option.value & RULE_WITHOUT_SYSTEM;
        break;
    case OPTION_RULE_FILE: rule->path = option.text; break;
    case OPTION_RULE_TARGET: VECTOR_PUSH(rule->targets, option.text); break;
    case OPTION_QUOTED_RULE_TARGET: VECTOR_PUSH(rule->targets, quoted_for_make(option.text)); break;
    case OPTION_PHONY_TARGETS: rule->adds_phony_targets = true; break;
    case OPTION_ALLOW_MISSING: rule->allows_missing = true; break;
    default: return false;
    }
    return true;
}

// These are the compiler's to carry out, and the preprocessor's to announce.
static bool take_announced_option(Options *options, GivenOption option) {
    switch (option.id) {
    case OPTION_THREADS: options->uses_threads = true; break;
    case OPTION_FREESTANDING: options->is_freestanding = option.value; break;
    case OPTION_UNSIGNED_CHAR: options->char_is_unsigned = option.value; break;
    case OPTION_SHORT_WCHAR: options->target = with_wchar(options->target, option.value); break;
    case OPTION_GNU89_INLINE: options->has_gnu89_inline = option.value; break;
    case OPTION_OPENMP: options->has_openmp = option.value; break;
    case OPTION_OPENMP_SIMD: options->has_openmp_simd = option.value; break;
    case OPTION_NON_CALL_EXCEPTIONS: options->has_non_call_exceptions = option.value; break;
    case OPTION_EXCEPTIONS: options->has_exceptions = option.value; break;
    case OPTION_INLINE: options->forbids_inlining = !option.value; break;
    case OPTION_STACK_PROTECTION: options->stack_protection = option.value; break;
    case OPTION_PIC:
    case OPTION_PIE:
        options->pic_level = option.value;
        options->is_pie = option.id == OPTION_PIE;
        break;
    case OPTION_MATH_LIBERTY:
    case OPTION_MATH_DUTY: return take_math_option(&options->math, option);
    case OPTION_OPTIMIZATION:
        take_math_option(&options->math, option);
        return find_optimization(option.text, &options->optimization);
    case OPTION_CONTROL_FLOW_PROTECTION:
        return find_control_flow_marks(option.text, &options->control_flow_protection);
    default: return false;
    }
    return true;
}

static bool take_shared(Options *options, GivenOption option) {
    return take_input_option(options, option) || take_output_option(options, option) ||
           take_rule_option(&options->dependencies, option) ||
           take_announced_option(options, option);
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
    if ((value = value_of(arguments, "-o")))
        set_output(options, value);
    else if ((value = value_of(arguments, "-x")))
        *language = string_equal(value, "none") ? NULL : value;
    else if ((value = value_of(arguments, "--sysroot")))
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
    } else if (string_equal(word, "-v")) {
        options->lists_folders = true;
    } else if (string_equal(word, "-fmacro-notes")) {
        options->writes_notes = true;
    } else {
        const Processor *processor = processor_of(options->target);
        return string_equal(word, "-E") || processor->take_option(&options->features, word) ||
               warning_take_option(word) || diag_take_option(word) ||
               checks_take_option(&options->checks, word) ||
               is_tuning_option(options->target, word);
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
    const Target *target = chosen_target(argv);
    *options = (Options){.target = target,
                         .dialect = DEFAULT_DIALECT,
                         .sysroot = "",
                         .features = default_features(target),
                         .char_is_unsigned = !target->char_is_signed,
                         .pic_level = target->is_bare ? 0 : 2,
                         .is_pie = true};
    const char *language = NULL;
    for (Arguments arguments = {argv, 1, argc}; arguments.index < argc; arguments.index++) {
        const char *word = argv[arguments.index];
        GivenOption option =
            shared_option_read(target, argv, &arguments.index, TO_CPP | TO_LISTING);
        bool is_taken =
            option.id ? take_shared(options, option)
                      : take_valued(options, &arguments, &language) || take_word(options, word);
        if (!is_taken)
            fatal("unknown option '%s'", word);
    }
    check_dependency_options(&options->dependencies);
    refuse_conflicts(target, &options->features);
    options->features.habits |= options->pic_level ? IS_POSITION_INDEPENDENT : 0;
    if (!options->input)
        options->input = "-";
    if (!options->output)
        options->output = "-";
    options->is_assembly =
        language ? names_assembly(language)
                 : ends_with(options->input, ".S") || ends_with(options->input, ".sx");
    options->has_no_dollars |= options->is_assembly && !options->has_chosen_dollars;
    options->converts_trigraphs |= dialect_has_trigraphs(options->dialect);
    if (options->dependencies.is_only_output) // as in gcc: the compilation will give them again
        warning_take_option("-w");
}
