// mini-c++filt turns the names that C++, Rust and D compilers give to symbols back into source
// form: those on its command line, or else every one in the text that passes through it.
#include "binutils/common/command/demangle.h"
#include "binutils/common/command/options.h"
#include "lib/base/output.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

#include <ctype.h>
#include <errno.h>
#include <unistd.h>

enum { BLOCK_SIZE = 32 << 10 };

typedef struct Filter {
    Demangling how;
    bool strips_underscore;
} Filter;

static const Option options[] = {
    {'_', "strip-underscore", NULL, "ignore a first underscore, which macOS adds to every name"},
    {'n', "no-strip-underscore", NULL, "do not (the default)"},
    {'p', "no-params", NULL, "leave out the parameters of functions"},
    {'i', "no-verbose", NULL, "use the short names of library types, such as std::string"},
    {'t', "types", NULL, "also take a word for the code of a type, such as i for int"},
    {'s', "format", "STYLE", "auto (the default), none, gnu-v3, java, gnat, dlang or rust"},
    {'r', "no-recurse-limit", NULL, "follow a name however deeply it is nested"},
    {'r', "no-recursion-limit", NULL, NULL},
    {'R', "recurse-limit", NULL, "do not (the default)"},
    {'R', "recursion-limit", NULL, NULL},
};

static const Command command = {
    .name = "mini-c++filt",
    .usage = "[OPTION]... [NAME]...\n"
             "Turn each mangled NAME, or every one in standard input, back into source form.",
    .help_letters = "h",
    .version_letters = "v",
    .options = options,
    .option_count = COUNT_OF(options),
};

static void take_option(Filter *filter, const OptionParser *parser) {
    switch (parser->key) {
    case '_':
    case 'n': filter->strips_underscore = parser->key == '_'; break;
    case 'p': filter->how.omits_parameters = true; break;
    case 'i': filter->how.is_verbose = false; break;
    case 't': filter->how.takes_types = true; break;
    case 's': demangle_choose_style(parser->argument); break;
    case 'r':
    case 'R': filter->how.has_no_depth_limit = parser->key == 'r'; break;
    }
}

// In assembly, a name may have a dot or a dollar sign before it.
static void put_word(const Filter *filter, const char *word) {
    size_t mark_length = word[0] == '.' || word[0] == '$';
    const char *name = word + mark_length;
    char *plain = demangle_as(name + (filter->strips_underscore && *name == '_'), filter->how);
    if (plain)
        put_bytes(standard_output(), word, mark_length);
    put_string(standard_output(), plain ? plain : word);
    free(plain);
}

static void finish_word(const Filter *filter, Buffer *word) {
    if (word->length)
        put_word(filter, buffer_string(word));
    word->length = 0;
}

// What has been read is answered before more is awaited, so that a program can converse with this.
static void filter_standard_input(const Filter *filter) {
    static char block[BLOCK_SIZE];
    Buffer word = {0}, *out = standard_output();
    for (ssize_t count; (count = read(STDIN_FILENO, block, sizeof block));) {
        if (count < 0)
            fatal("cannot read standard input: %s", strerror(errno));
        for (ssize_t i = 0; i < count; i++) {
            char c = block[i];
            bool is_in_word = isalnum((unsigned char)c) || c == '_' || c == '.' || c == '$';
            if (!is_in_word)
                finish_word(filter, &word);
            put_char(is_in_word ? &word : out, c);
        }
        standard_output_flush();
    }
    finish_word(filter, &word);
}

int main(int argc, char **argv) {
    Filter filter = {.how = {.is_verbose = true}};
    OptionParser parser = options_start(&command, argc, argv);
    while (options_next(&parser))
        take_option(&filter, &parser);
    for (size_t i = 0; i < parser.operands.count; i++) {
        put_word(&filter, parser.operands.items[i]);
        put_char(standard_output(), '\n');
    }
    if (!parser.operands.count)
        filter_standard_input(&filter);
    program_exit();
}
