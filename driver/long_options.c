// Many of gcc's options also have a long name: --output=a is -o a. Any other word after two dashes
// stands for itself after -f, so --no-common is -fno-common, and --warn-all is -Wall.
#include "driver/long_options.h"

#include "lib/base/text.h"

typedef enum Value { NO_VALUE, MAY_HAVE_VALUE, NEEDS_VALUE } Value;

static const struct {
    const char *name, *usual;
    Value value;
} spellings[] = {
    {"all-warnings", "-Wall", NO_VALUE},
    {"ansi", "-ansi", NO_VALUE},
    {"assemble", "-S", NO_VALUE},
    {"comments", "-C", NO_VALUE},
    {"comments-in-macros", "-CC", NO_VALUE},
    {"compile", "-c", NO_VALUE},
    {"debug", "-g", MAY_HAVE_VALUE},
    {"define-macro", "-D", NEEDS_VALUE},
    {"dependencies", "-M", NO_VALUE},
    {"entry", "-Wl,--entry=", NEEDS_VALUE},
    {"extra-warnings", "-Wextra", NO_VALUE},
    {"for-assembler", "-Wa,", NEEDS_VALUE},
    {"for-linker", "-Wl,", NEEDS_VALUE},
    {"force-link", "-u", NEEDS_VALUE},
    {"imacros", "-imacros", NEEDS_VALUE},
    {"include", "-include", NEEDS_VALUE},
    {"include-directory", "-I", NEEDS_VALUE},
    {"include-directory-after", "-idirafter", NEEDS_VALUE},
    {"language", "-x", NEEDS_VALUE},
    {"library-directory", "-L", NEEDS_VALUE},
    {"no-line-commands", "-P", NO_VALUE},
    {"no-standard-includes", "-nostdinc", NO_VALUE},
    {"no-standard-libraries", "-nostdlib", NO_VALUE},
    {"no-warnings", "-w", NO_VALUE},
    {"optimize", "-O", MAY_HAVE_VALUE},
    {"output", "-o", NEEDS_VALUE},
    {"pedantic", "-pedantic", NO_VALUE},
    {"pedantic-errors", "-pedantic-errors", NO_VALUE},
    {"pie", "-pie", NO_VALUE},
    {"pipe", "-pipe", NO_VALUE},
    {"prefix", "-B", NEEDS_VALUE},
    {"preprocess", "-E", NO_VALUE},
    {"print-missing-file-dependencies", "-MG", NO_VALUE},
    {"save-temps", "-save-temps", NO_VALUE},
    {"shared", "-shared", NO_VALUE},
    {"static", "-static", NO_VALUE},
    {"static-pie", "-static-pie", NO_VALUE},
    {"std", "-std=", NEEDS_VALUE},
    {"trace-includes", "-H", NO_VALUE},
    {"traditional-cpp", "-traditional-cpp", NO_VALUE},
    {"trigraphs", "-trigraphs", NO_VALUE},
    {"undefine-macro", "-U", NEEDS_VALUE},
    {"user-dependencies", "-MM", NO_VALUE},
    {"verbose", "-v", NO_VALUE},
    {"write-dependencies", "-MD", NO_VALUE},
    {"write-user-dependencies", "-MMD", NO_VALUE},
};

static const char *by_rule(const char *name) {
    if (starts_with(name, "print-"))
        return format_string("-%s", name);
    const char *warning = string_after(name, "warn-");
    return warning ? format_string("-W%s", warning) : format_string("-f%s", name);
}

UsualSpelling usual_spelling(const char *argument, const char *next) {
    const char *name = string_after(argument, "--");
    if (!name)
        return (UsualSpelling){0};
    const char *end = strchrnul(name, '=');
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (!text_equal((Text){name, end - name}, text_of(spellings[i].name)))
            continue;
        if (!*end && spellings[i].value != NEEDS_VALUE)
            return (UsualSpelling){.word = spellings[i].usual};
        const char *value = *end ? end + 1 : next;
        if (!value || !*value || spellings[i].value == NO_VALUE)
            return (UsualSpelling){0};
        return (UsualSpelling){format_string("%s%s", spellings[i].usual, value), !*end};
    }
    return (UsualSpelling){.word = by_rule(name)};
}
