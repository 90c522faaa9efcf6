// getopt is no use here, since every option that it does not know must be passed on untouched.
#include "binutils/explain/request.h"

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>

static const char help[] =
    "Usage: mini-explain [OPTION]... [MINI-CC ARGUMENT]... FILE...\n"
    "       mini-explain [OPTION]... PROGRAM\n"
    "       mini-explain [OPTION]... --pid PID\n"
    "Build a program, and show each line on its way from source to a running address.\n"
    "\n"
    "  -o FILE            write a self-contained web page (the default is build.html)\n"
    "  --line FILE:LINE   print the journey of one line\n"
    "  --frame FUNCTION   draw a function's stack frame\n"
    "  --call NAME        follow a call, through the loader, to the library that defines it\n"
    "  --chart            print a chart of the address space\n"
    "  --address ADDRESS  say what lies at a hexadecimal address, or at a name\n"
    "  --pid PID          take the address space from a running process\n"
    "  --keep FOLDER      leave the files of the build in FOLDER\n"
    "  --help             print this help\n"
    "  --version          print the version\n"
    "  @FILE              read more arguments from FILE\n";

typedef struct Parser {
    char **next;
    const char *value;
} Parser;

// --name VALUE, --name=VALUE, -o VALUE or -oVALUE.
static bool takes(Parser *parser, const char *name) {
    const char *word = *parser->next;
    if (!starts_with(word, name))
        return false;
    const char *rest = word + strlen(name);
    bool is_long = name[1] == '-';
    if (*rest && is_long && *rest != '=')
        return false;
    parser->value = *rest ? rest + is_long : *++parser->next;
    if (!parser->value || !*parser->value)
        fatal("the option '%s' needs an argument", name);
    return true;
}

static bool read_number(const char *text, uint64_t *number) {
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && !errno;
}

static WantedLine read_line(const char *text) {
    const char *colon = strrchr(text, ':');
    uint64_t number;
    if (!colon || !read_number(colon + 1, &number) || !number || number > UINT32_MAX)
        fatal("'%s' is not valid for --line; expected a file and a line, as in main.c:12", text);
    return (WantedLine){text_to_string((Text){text, colon - text}), number};
}

static pid_t read_process(const char *text) {
    uint64_t number;
    if (!read_number(text, &number) || !number || number > INT_MAX)
        fatal("'%s' is not valid for --pid; expected the number of a process", text);
    return number;
}

// In `mini-explain -o main.c util.c`, the page's name has been forgotten.
static const char *read_page_path(const char *path) {
    static const char *const suffixes[] = {".c", ".h", ".i", ".s", ".S", ".o", ".a", ".so"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (ends_with(path, suffixes[i]))
            fatal("-o names the web page, so it will not write to %s; try -o build.html", path);
    return path;
}

static void pass_on(Request *request, const char *word) {
    static const char *const partial[] = {"-c", "-S", "-E", "-M", "-MM", "-r", "-fsyntax-only"};
    for (size_t i = 0; i < COUNT_OF(partial); i++)
        if (string_equal(word, partial[i]))
            fatal("%s would stop the build early, and mini-explain follows it to the end", word);
    struct stat status;
    if (stat(word, &status) == 0 && S_ISREG(status.st_mode))
        file_note_input(&status);
    VECTOR_PUSH(request->arguments, word);
}

Request read_request(int argc, char **argv) {
    program_start("mini-explain", &argc, &argv);
    Request request = {0};
    for (Parser parser = {.next = argv + 1}; *parser.next; parser.next++) {
        if (string_equal(*parser.next, "--help"))
            program_print_and_exit(help);
        if (string_equal(*parser.next, "--version"))
            program_print_version();
        if (string_equal(*parser.next, "--chart"))
            request.wants_chart = true;
        else if (takes(&parser, "--line"))
            VECTOR_PUSH(request.lines, read_line(parser.value));
        else if (takes(&parser, "--address"))
            VECTOR_PUSH(request.addresses, parser.value);
        else if (takes(&parser, "--frame"))
            VECTOR_PUSH(request.frames, parser.value);
        else if (takes(&parser, "--call"))
            VECTOR_PUSH(request.calls, parser.value);
        else if (takes(&parser, "--pid"))
            request.process = read_process(parser.value);
        else if (takes(&parser, "--keep"))
            request.kept_folder = parser.value;
        else if (takes(&parser, "-o"))
            request.page_path = read_page_path(parser.value);
        else
            pass_on(&request, *parser.next);
    }
    if (!request.arguments.count && !request.process)
        fatal("there is nothing to explain; try 'mini-explain main.c' or 'mini-explain --help'");
    return request;
}
