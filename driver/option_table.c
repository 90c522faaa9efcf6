// One row for each of gcc's options that mini knows. A row sends its option to the stages that
// care, or refuses it with a reason. The rows for the preprocessor and the compiler come from
// lib/c/options.def, and options that change no program's meaning are in lib/c/tuning.def. Any
// other option is refused too, so a build system that probes for one learns the truth.
#include "driver/option_table.h"

#include "lib/base/spelling.h"
#include "lib/c/fast_math.h"
#include "lib/c/tuning.h"

#define SYNONYM(name, usual)                                                                       \
    { name, FORM_FLAG, .action = ACTION_ALIAS, .text = usual }
#define REFUSED(name, form, reason)                                                                \
    { name, form, .action = ACTION_REFUSE, .text = reason }

static const Option options[] = {
#define SETTING(setting)
#define SPELLING(setting, name, form, to, number)                                                  \
    {name, form, to, ACTION_SHARED, .id = OPTION_##setting, .value = (number)},
#define UNDOING(setting, name, to, number)                                                         \
    {name, FORM_FLAG, to, ACTION_UNDO, .id = OPTION_##setting},
#define ALIAS(name, usual) SYNONYM(name, usual),
#include "lib/c/options.def"

    // The driver's own.
    {"-E", FORM_FLAG, .action = ACTION_STOP, .stage = STAGE_CPP},
    {"-S", FORM_FLAG, .action = ACTION_STOP, .stage = STAGE_CC1},
    {"-c", FORM_FLAG, .action = ACTION_STOP, .stage = STAGE_AS},
    {"-fsyntax-only", FORM_FLAG, TO_CC1, ACTION_STOP, SWITCH_SYNTAX_ONLY, .stage = STAGE_CC1},
    {"-o", FORM_EITHER, .action = ACTION_OUTPUT},
    {"-x", FORM_EITHER, .action = ACTION_LANGUAGE},
    {"-B", FORM_EITHER, .action = ACTION_PREFIX},
    {"-fuse-ld=", FORM_JOINED, .action = ACTION_LINKER},
    {"--sysroot=", FORM_JOINED, .action = ACTION_SYSROOT},
    {"--sysroot", FORM_SEPARATE, .action = ACTION_SYSROOT},
    {"-specs=", FORM_JOINED, .action = ACTION_PASS}, // these were read before all the others
    {"--specs=", FORM_JOINED, .action = ACTION_PASS},
    {"-specs", FORM_SEPARATE, .action = ACTION_PASS},
    {"--specs", FORM_SEPARATE, .action = ACTION_PASS},
    {"-v", FORM_FLAG, .sets = SWITCH_VERBOSE},
    {"-###", FORM_FLAG, .sets = SWITCH_DRY_RUN},
    {"-fpreprocessed", FORM_FLAG, .sets = SWITCH_PREPROCESSED},
    {"-save-temps", FORM_FLAG, .sets = SWITCH_SAVE_TEMPS, .clears = SWITCH_SAVE_HERE},
    {"-save-temps=obj", FORM_FLAG, .sets = SWITCH_SAVE_TEMPS, .clears = SWITCH_SAVE_HERE},
    {"-save-temps=cwd", FORM_FLAG, .sets = SWITCH_SAVE_TEMPS | SWITCH_SAVE_HERE},

    // Questions.
    {"--help", FORM_FLAG, .action = ACTION_QUERY},
    {"--version", FORM_FLAG, .action = ACTION_QUERY},
    {"-dumpmachine", FORM_FLAG, .action = ACTION_QUERY},
    {"-dumpversion", FORM_FLAG, .action = ACTION_QUERY},
    {"-dumpfullversion", FORM_FLAG, .action = ACTION_QUERY},
    {"-print-search-dirs", FORM_FLAG, .action = ACTION_QUERY},
    {"-print-libgcc-file-name", FORM_FLAG, .action = ACTION_QUERY},
    {"-print-multiarch", FORM_FLAG, .action = ACTION_QUERY},
    {"-print-multi-directory", FORM_FLAG, .action = ACTION_QUERY},
    {"-print-multi-os-directory", FORM_FLAG, .action = ACTION_QUERY},
    {"-print-multi-lib", FORM_FLAG, .action = ACTION_QUERY},
    {"-print-sysroot", FORM_FLAG, .action = ACTION_QUERY},
    {"-print-file-name=", FORM_JOINED, .action = ACTION_QUERY},
    {"-print-prog-name=", FORM_JOINED, .action = ACTION_QUERY},
    {"-print-file-name", FORM_SEPARATE, .action = ACTION_ALIAS, .text = "-print-file-name="},
    {"-print-prog-name", FORM_SEPARATE, .action = ACTION_ALIAS, .text = "-print-prog-name="},

    // Preprocessing.
    {"-Wp,", FORM_JOINED, TO_CPP, .action = ACTION_PASS_LIST},
    {"-Xpreprocessor", FORM_SEPARATE, TO_CPP, .action = ACTION_PASS_VALUE},

    // Messages.
    {"-W", FORM_JOINED, .action = ACTION_WARNING},
    {"-fmax-errors=", FORM_JOINED, .destinations = TO_BOTH},
    {"-fdiagnostics-color", FORM_JOINED, .destinations = TO_BOTH},
    {"-pedantic", FORM_FLAG, .destinations = TO_BOTH},
    {"-pedantic-errors", FORM_FLAG, .destinations = TO_BOTH},
    {"-fno-diagnostics-color", FORM_FLAG, .destinations = TO_BOTH},
    {"-w", FORM_FLAG, .action = ACTION_SILENCE},
    {"-fdiagnostics-format=json", FORM_FLAG, .destinations = TO_BOTH, .sets = SWITCH_JSON},
    {"-fdiagnostics-format=text", FORM_FLAG, .destinations = TO_BOTH, .clears = SWITCH_JSON},

    // Debugging.
    {"-fdump-", FORM_JOINED, .destinations = TO_CC1},
    {"-fstack-usage", FORM_FLAG, .destinations = TO_CC1, .sets = SWITCH_STACK_USAGE},
    {"-fno-stack-usage", FORM_FLAG, .destinations = TO_CC1, .clears = SWITCH_STACK_USAGE},
    {"-gdwarf-2", FORM_FLAG, .action = ACTION_SUBSTITUTE, .text = "-gdwarf-4"},
    {"-gdwarf-3", FORM_FLAG, .action = ACTION_SUBSTITUTE, .text = "-gdwarf-4"},
    {"-gz=zlib", FORM_FLAG, TO_AS | TO_LD, .text = "--compress-debug-sections=zlib"},
    {"-gz=none", FORM_FLAG, TO_AS | TO_LD, .text = "--compress-debug-sections=none"},

    // Run-time checks. Their names are in lib/c/checks.def.
    {"-fsanitize=", FORM_JOINED, TO_BOTH, .action = ACTION_CHECKS},
    {"-fno-sanitize=", FORM_JOINED, TO_BOTH, .action = ACTION_CHECKS},
    {"-fsanitize-coverage=trace-pc", FORM_FLAG, TO_CC1, .action = ACTION_CHECKS},
    {"-fno-sanitize-coverage=", FORM_JOINED, TO_CC1, .action = ACTION_CHECKS},
    {"-fsanitize-recover", FORM_JOINED, TO_CC1, .action = ACTION_CHECKS},
    {"-fno-sanitize-recover", FORM_JOINED, TO_CC1, .action = ACTION_CHECKS},
    {"-fsanitize-address-use-after-scope", FORM_FLAG, TO_CC1, .action = ACTION_CHECKS},
    {"-fno-sanitize-address-use-after-scope", FORM_FLAG, TO_CC1, .action = ACTION_CHECKS},
    {"-fsanitize-undefined-trap-on-error", FORM_FLAG, TO_CC1, .action = ACTION_CHECKS},
    {"-fno-sanitize-undefined-trap-on-error", FORM_FLAG, TO_CC1, .action = ACTION_CHECKS},
    {"-static-libasan", FORM_FLAG, .action = ACTION_PASS},
    {"-static-liblsan", FORM_FLAG, .action = ACTION_PASS},
    {"-static-libubsan", FORM_FLAG, .action = ACTION_PASS},

    // Coverage.
    {"--coverage", FORM_FLAG, .sets = SWITCH_COVERAGE},
    SYNONYM("-coverage", "--coverage"),

    // Link-time optimisation.
    {"-flto", FORM_FLAG, .sets = SWITCH_LTO},
    {"-flto=", FORM_JOINED, .action = ACTION_LTO_JOBS, .sets = SWITCH_LTO},
    {"-fno-lto", FORM_FLAG, .clears = SWITCH_LTO},

    // Assembling and linking.
    {"-Wa,", FORM_JOINED, TO_AS, .action = ACTION_PASS_LIST},
    {"-Xassembler", FORM_SEPARATE, TO_AS, .action = ACTION_PASS_VALUE},
    {"-Wl,", FORM_JOINED, TO_LD, ACTION_PASS_LIST, .sets = SWITCH_LINK_WITHOUT_FILES},
    {"-Xlinker", FORM_SEPARATE, TO_LD, ACTION_PASS_VALUE, .sets = SWITCH_LINK_WITHOUT_FILES},
    {"-l", FORM_EITHER, .action = ACTION_LIBRARY, .sets = SWITCH_LINK_WITHOUT_FILES},
    {"-L", FORM_EITHER, .action = ACTION_LIBRARY_FOLDER},
    {"-T", FORM_EITHER, .destinations = TO_LD},
    {"-u", FORM_EITHER, .destinations = TO_LD},
    {"-e", FORM_EITHER, .destinations = TO_LD},
    {"-z", FORM_EITHER, .destinations = TO_LD},
    {"-s", FORM_FLAG, .destinations = TO_LD},
    {"-rdynamic", FORM_FLAG, .destinations = TO_LD, .text = "--export-dynamic"},
    {"-shared", FORM_FLAG, .sets = SWITCH_SHARED},
    {"-static", FORM_FLAG, .sets = SWITCH_STATIC},
    {"-static-pie", FORM_FLAG, .sets = SWITCH_STATIC_PIE},
    {"-no-pie", FORM_FLAG, .sets = SWITCH_NO_PIE, .clears = SWITCH_SHARED},
    {"-pie", FORM_FLAG, .clears = SWITCH_NO_PIE | SWITCH_SHARED},
    {"-r", FORM_FLAG, .sets = SWITCH_RELOCATABLE | NO_STANDARD_FILES},
    {"-nostdlib", FORM_FLAG, .sets = NO_STANDARD_FILES},
    {"-nostartfiles", FORM_FLAG, .sets = SWITCH_NO_START_FILES},
    {"-nodefaultlibs", FORM_FLAG, .sets = SWITCH_NO_LIBC | SWITCH_NO_RUNTIME},
    {"-nolibc", FORM_FLAG, .sets = SWITCH_NO_LIBC},

    // Other spellings. Those with two dashes are in long_options.c.
    SYNONYM("-gz", "-gz=zlib"),
    SYNONYM("-export-dynamic", "-rdynamic"),
    SYNONYM("-msoft-float", "-mno-80387"),

    // Those that the target's Processor or parameters.def must know.
    {"-m", FORM_JOINED, TO_BOTH, .action = ACTION_PROCESSOR},
    {"-march=", FORM_JOINED, TO_BOTH, .action = ACTION_PROCESSOR},
    {"-mtune=", FORM_JOINED, TO_BOTH, .action = ACTION_PROCESSOR},
    {"--param=", FORM_JOINED, .action = ACTION_PARAMETER},
    {"--param", FORM_SEPARATE, .action = ACTION_ALIAS, .text = "--param="},
    {"-static-libgcc", FORM_FLAG, .action = ACTION_PASS},

    // Features that mini lacks. Accepting one would tell a configure script a lie.
    REFUSED("-mx32", FORM_FLAG, "for 32-bit pointers, use -m32"),
    REFUSED("-fstack-check", FORM_JOINED, "mini does not add these checks"),
    REFUSED("-fopenmp=", FORM_JOINED, "mini has no OpenMP library; use -pthread"),
    REFUSED("-gstabs", FORM_JOINED, "-g writes DWARF into the object"),
    REFUSED("-dumpspecs", FORM_FLAG,
            "mini's own commands are not made from specs; -### shows its plan"),
};

static bool fits(const Option *option, const char *argument) {
    if (option->name[1] != argument[1])
        return false;
    if (option->form == FORM_FLAG || option->form == FORM_SEPARATE)
        return string_equal(argument, option->name);
    return starts_with(argument, option->name);
}

const Option *option_find(const Target *target, const char *argument) {
    const Option *best = NULL;
    for (const Option *option = options; option < options + COUNT_OF(options); option++) {
        if (!fits(option, argument) || (best && strlen(option->name) <= strlen(best->name)))
            continue;
        best = option;
        if (option->form == FORM_FLAG) // it is the whole argument, so no name is longer
            break;
    }
    static const Option of_processor = {"", FORM_JOINED, TO_BOTH, .action = ACTION_PROCESSOR};
    if (!target_is_x86(target) && is_x86_option(argument))
        best = &of_processor;
    static const Option dropped = {"", FORM_FLAG, .action = ACTION_PASS};
    bool is_doubtful = !best || best->action == ACTION_REFUSE || best->action == ACTION_PROCESSOR;
    return is_doubtful && is_tuning_option(target, argument) ? &dropped : best;
}

static void add_tunings(Strings *names, const Tuning *tuning) {
    for (; tuning->name; tuning++) {
        VECTOR_PUSH(*names, tuning->name);
        if (tuning->has_opposite)
            VECTOR_PUSH(*names, format_string("%.2sno-%s", tuning->name, tuning->name + 2));
    }
}

Strings option_names(const Target *target) {
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (options[i].action != ACTION_REFUSE &&
            (target_is_x86(target) || !is_x86_option(options[i].name)))
            VECTOR_PUSH(names, options[i].name);
    add_tunings(&names, general_tunings);
    add_tunings(&names, machine_tunings[target->architecture]);
    return names;
}

// No option starts with a digit, so a 0 or a 1 there was misread for a letter: -02, -1m.
static char *with_letter_for_digit(const char *argument) {
    const char *rest = argument + 2;
    if (argument[1] == '1')
        return *rest ? format_string("-l%s", rest) : NULL;
    return format_string("-%c%s", *rest && strchr("0123sg", *rest) ? 'O' : 'o', rest);
}

typedef struct Nearest {
    Text wanted;
    bool has_value;
    const char *name; // NULL so far
    size_t distance;
} Nearest;

static void consider(Nearest *nearest, const char *name) {
    if (ends_with(name, "-") || (nearest->has_value && !ends_with(name, "=")))
        return;
    size_t distance = edit_distance(nearest->wanted, text_of(name));
    if (distance && distance < nearest->distance) {
        nearest->name = name;
        nearest->distance = distance;
    }
}

// What follows an equals sign is the user's own, so it is kept and not compared.
char *option_nearest(const Target *target, const char *argument) {
    if (argument[1] == '0' || argument[1] == '1')
        return with_letter_for_digit(argument);
    const char *equals = strchr(argument, '='), *value = equals ? equals + 1 : strchr(argument, 0);
    size_t length = value - argument;
    Nearest nearest = {{argument, length}, *value, .distance = length / 3 + 1};
    Strings names = option_names(target);
    for (size_t i = 0; i < names.count; i++)
        consider(&nearest, names.items[i]);
    return nearest.name ? format_string("%s%s", nearest.name, value) : NULL;
}
