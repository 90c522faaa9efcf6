#include "binutils/common/command/options.h"

#include "lib/base/output.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

#include <ctype.h>
#include <errno.h>

// OPERAND_KEY is what getopt_long returns for an argument that is not an option.
enum { OPERAND_KEY = 1, HELP_KEY, VERSION_KEY };
enum { HELP_COLUMN = 32 };
enum { EXTRA_NAMES = 3 }; // --help, --version, and the zeros that end the list

static int argument_rule(const Option *option) {
    if (!option->argument)
        return no_argument;
    return option->argument[0] == '[' ? optional_argument : required_argument;
}

static bool has_letter(const Option *option) {
    return option->key < FIRST_LONG_KEY;
}

OptionParser options_start(const Command *command, int argc, char **argv) {
    program_start(command->name, &argc, &argv);
    Buffer letters = {0};
    put_string(&letters, "-:"); // keep the order of the arguments, and leave the messages to us
    put_string(&letters, command->help_letters);
    put_string(&letters, command->version_letters);
    struct option *names = allocate_zeroed(command->option_count + EXTRA_NAMES, sizeof *names);
    struct option *name = names;
    *name++ = (struct option){"help", no_argument, NULL, HELP_KEY};
    *name++ = (struct option){"version", no_argument, NULL, VERSION_KEY};
    for (size_t i = 0; i < command->option_count; i++) {
        const Option *option = &command->options[i];
        if (option->name)
            *name++ = (struct option){option->name, argument_rule(option), NULL, option->key};
        if (has_letter(option))
            put_char(&letters, option->key);
        if (has_letter(option) && argument_rule(option) == required_argument)
            put_char(&letters, ':');
        if (!option->name && argument_rule(option) == optional_argument)
            put_string(&letters, "::");
    }
    return (OptionParser){.command = command,
                          .argc = argc,
                          .argv = argv,
                          .letters = buffer_string(&letters),
                          .names = names};
}

static void put_spelling(Buffer *line, const Option *option, bool with_letter) {
    if (with_letter)
        put_format(line, "-%c%s", option->key, option->name ? ", " : "");
    if (option->name)
        put_format(line, "--%s", option->name);
    if (argument_rule(option) == optional_argument)
        put_format(line, "[%s%s", option->name ? "=" : "", option->argument + 1);
    else if (option->argument)
        put_format(line, "%c%s", option->name ? '=' : ' ', option->argument);
}

static void print_help_line(Buffer *spellings, const char *help) {
    put_format(standard_output(), "  %-*s", HELP_COLUMN, buffer_string(spellings));
    if (spellings->length >= HELP_COLUMN)
        put_format(standard_output(), "\n  %*s", HELP_COLUMN, "");
    put_format(standard_output(), "%s\n", help);
    spellings->length = 0;
}

static void print_common_option(const char *letters, const char *name, const char *help) {
    Buffer spellings = {0};
    for (; *letters; letters++)
        put_format(&spellings, "-%c, ", *letters);
    put_string(&spellings, name);
    print_help_line(&spellings, help);
    buffer_free(&spellings);
}

static _Noreturn void print_help(const Command *command) {
    put_format(standard_output(), "Usage: %s %s\n\nOptions:\n", command->name, command->usage);
    Buffer spellings = {0};
    const Option *option = command->options, *end = option + command->option_count;
    while (option < end) {
        const char *help = option->help;
        put_spelling(&spellings, option, has_letter(option));
        for (option++; option < end && !option->help; option++) {
            put_string(&spellings, ", ");
            put_spelling(&spellings, option, has_letter(option) && option->key != option[-1].key);
        }
        print_help_line(&spellings, help);
    }
    print_common_option(command->help_letters, "--help", "print this help");
    print_common_option(command->version_letters, "--version", "print the version");
    print_common_option("", "@FILE", "read more arguments from FILE");
    program_exit();
}

// libtool looks here for "GNU nm" and "GNU strip" before it will use their options.
void options_print_version(const Command *command) {
    const char *plain_name = command->name + strlen("mini-");
    if (command->compatible_version)
        put_format(standard_output(), "%s (mini %s) %s\n", plain_name, MINI_VERSION,
                   command->compatible_version);
    else
        put_format(standard_output(), "%s (mini) %s\n", command->name, MINI_VERSION);
    put_format(standard_output(), "It takes the options of GNU %s.\n", plain_name);
    program_exit();
}

// `word` is the argument that getopt_long was looking at, which may be a cluster of letters.
static _Noreturn void refuse(const OptionParser *parser, const char *word) {
    const char *spelling = starts_with(word, "--") ? word : format_string("-%c", optopt);
    if (parser->key == ':')
        fatal("the option '%s' needs an argument", spelling);
    fatal("the option '%s' is not supported; '%s --help' lists those that are", spelling,
          parser->command->name);
}

static bool is_one_of(int key, const char *letters) {
    return key < FIRST_LONG_KEY && strchr(letters, key);
}

bool options_next(OptionParser *parser) {
    const Command *command = parser->command;
    for (;;) {
        const char *word = parser->argv[optind];
        parser->key = getopt_long(parser->argc, parser->argv, parser->letters, parser->names, NULL);
        parser->argument = optarg;
        if (parser->key == -1)
            break;
        if (parser->key == '?' || parser->key == ':')
            refuse(parser, word);
        if (parser->key == HELP_KEY || is_one_of(parser->key, command->help_letters))
            print_help(command);
        if (parser->key == VERSION_KEY || is_one_of(parser->key, command->version_letters))
            options_print_version(command);
        if (parser->key != OPERAND_KEY)
            return true;
        VECTOR_PUSH(parser->operands, optarg);
    }
    for (; optind < parser->argc; optind++) // those after "--"
        VECTOR_PUSH(parser->operands, parser->argv[optind]);
    return false;
}

static _Noreturn void refuse_argument(const OptionParser *parser, const char *expected) {
    const Option *option = parser->command->options;
    while (option->key != parser->key)
        option++;
    Buffer spelling = {0};
    put_spelling(&spelling, option, has_letter(option));
    fatal("'%s' is not valid for %s; expected %s", parser->argument, buffer_string(&spelling),
          expected);
}

bool read_number(const char *text, uint64_t *value) {
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 0);
    return !errno && !*end && end != text;
}

uint64_t option_number(const OptionParser *parser) {
    uint64_t value;
    if (!read_number(parser->argument, &value))
        refuse_argument(parser, "a number");
    return value;
}

static int find_choice(const OptionParser *parser, const char *choices, bool by_initial) {
    const char *at = choices;
    for (int position = 0;; position++) {
        Text choice = {at, strcspn(at, "|")};
        if (by_initial ? tolower((unsigned char)parser->argument[0]) == at[0]
                       : text_is(choice, parser->argument))
            return position;
        if (!at[choice.length])
            refuse_argument(parser, choices);
        at += choice.length + 1;
    }
}

int option_choice(const OptionParser *parser, const char *choices) {
    return find_choice(parser, choices, false);
}

int option_initial(const OptionParser *parser, const char *choices) {
    return find_choice(parser, choices, true);
}
