// Command lines. A tool lists its options once, and the table drives both getopt_long and --help.
//
//     OptionParser parser = options_start(&command, argc, argv);
//     while (options_next(&parser))
//         switch (parser.key) { case 'o': output = parser.argument; ... }
//     ... parser.operands ...
#pragma once

#include "lib/base/vector.h"

#include <getopt.h>

// An optional argument belongs to the long name if there is one, and else to the letter.
// The key of an option is its letter. Those with only a long name count up from FIRST_LONG_KEY.
enum { FIRST_LONG_KEY = 256 };

typedef struct Option {
    int key;
    const char *name;     // the long name, or NULL
    const char *argument; // NULL for none, "FILE" if required, "[STYLE]" if optional
    const char *help;     // NULL for another spelling of the option above
} Option;

typedef struct Command {
    const char *name;            // "mini-nm"
    const char *usage;           // what follows the name in --help, down to the list of options
    const char *help_letters;    // short spellings of --help and --version, which every tool takes
    const char *version_letters; // without listing them in `options`
    const Option *options;
    size_t option_count;
    const char *compatible_version; // of GNU's tool, if scripts read that from --version
} Command;

typedef struct OptionParser {
    int key;
    const char *argument;
    Strings operands; // complete once options_next has returned false

    const Command *command;
    int argc;
    char **argv;
    char *letters;
    struct option *names;
} OptionParser;

// Also calls program_start, so @FILE works.
OptionParser options_start(const Command *command, int argc, char **argv);

// An option that is not in the table ends the program with a message that names it.
bool options_next(OptionParser *parser);

_Noreturn void options_print_version(const Command *command);

// Whether the whole text is a number in C's notation.
bool read_number(const char *text, uint64_t *value);

// The current argument as such a number, or as a position in a list of words such as
// "bsd|sysv|posix". Anything else ends the program with a message.
uint64_t option_number(const OptionParser *parser);
int option_choice(const OptionParser *parser, const char *choices);

// Like option_choice, but only the first letter counts, in either case.
int option_initial(const OptionParser *parser, const char *choices);
