// Build systems decide how to treat a compiler from these answers, so they have gcc's form.
#include "driver/query.h"

#include "driver/locate.h"
#include "driver/option_table.h"
#include "lib/base/output.h"
#include "lib/base/process.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#define GCC_MAJOR_VERSION "12"
#define GCC_VERSION GCC_MAJOR_VERSION ".2.0"

static const char help[] =
    "Usage: mini-cc [OPTION...] FILE...\n"
    "Builds a program from C (.c, .i), assembly (.S, .s), objects and libraries, by running\n"
    "mini-cpp, mini-cc1, mini-as and mini-ld in turn. A FILE of - is standard input.\n"
    "\n"
    "  -o FILE          name the output (a program is a.out otherwise)\n"
    "  -E, -S, -c       stop after preprocessing, compiling or assembling\n"
    "  -v, -###         show each command and run it, or only show it\n"
    "  -save-temps      keep the .i, .s and .o files\n"
    "  -x LANGUAGE      read the files that follow as c, cpp-output, assembler...\n"
    "  -D NAME[=VALUE]  define a macro\n"
    "  -I FOLDER        look for headers there\n"
    "  -MD, -MMD        also write a make rule that lists the headers\n"
    "  -std=STANDARD    choose the dialect (gnu17 otherwise)\n"
    "  -Wall, -Wextra   warn about likely mistakes; -Werror makes those errors\n"
    "  -g               add debugging information\n"
    "  -O1, -O2, -Os    optimise\n"
    "  -l NAME          link with libNAME; put it after the files that need it\n"
    "  -L FOLDER        look for libraries there\n"
    "  -static          link a program that needs no shared library\n"
    "  -shared -fPIC    build a shared library\n"
    "  -Wp, -Wa, -Wl,   pass the words that follow to one stage\n"
    "  -B FOLDER        prefer the cpp, cc1, as and ld that are there\n"
    "  --target=TRIPLE  the machine to build for\n"
    "  --help, --version\n"
    "\n"
    "`man mini-cc` lists every option.";

static const struct {
    const char *query, *answer;
} fixed_answers[] = {
    {"--help", help},
    {"--version", "mini-cc (mini) " MINI_VERSION "\nIt takes the options of the Free Software "
                  "Foundation's GCC, version " GCC_MAJOR_VERSION ", and is not GCC."},
    {"-dumpversion", GCC_MAJOR_VERSION},
    {"-dumpfullversion", GCC_VERSION},
};

static const char *search_folders(const Request *request) {
    Buffer text = {0};
    put_format(&text, "install: %s/lib/mini/\n", program_prefix());
    put_format(&text, "programs: =%s/libexec/mini/\nlibraries: ", program_prefix());
    Strings folders = locate_file_folders(request);
    for (size_t i = 0; i < folders.count; i++)
        put_format(&text, "%c%s/", i ? ':' : '=', folders.items[i]);
    return buffer_string(&text);
}

// A name that is not found is printed as it came.
static const char *find_program(const Request *request, const char *name) {
    const char *path = locate_tool(request, name).path;
    return access(path, X_OK) == 0 ? path : name;
}

static const char *find_answer(const Request *request) {
    const char *query = request->query;
    for (size_t i = 0; i < COUNT_OF(fixed_answers); i++)
        if (string_equal(query, fixed_answers[i].query))
            return fixed_answers[i].answer;
    const Target *target = request->target;
    if (string_equal(query, "-dumpmachine"))
        return target->triple;
    if (string_equal(query, "-print-multiarch"))
        return target->debian_triple ? target->debian_triple : target->triple;
    if (string_equal(query, "-print-multi-lib"))
        return target_is_x86(target) ? ".;\n32;@m32" : ".;";
    if (string_equal(query, "-print-multi-directory"))
        return target->architecture == ARCHITECTURE_I386 ? "32" : ".";
    if (string_equal(query, "-print-multi-os-directory"))
        return target->architecture == ARCHITECTURE_I386 ? "../lib32" : "../lib";
    if (string_equal(query, "-print-search-dirs"))
        return search_folders(request);
    if (string_equal(query, "-print-libgcc-file-name"))
        return locate_runtime(request);
    if (string_equal(query, "-print-sysroot"))
        return request->sysroot;
    const char *name = strchr(query, '=') + 1;
    return starts_with(query, "-print-file-name=") ? locate_gcc_file(request, name)
                                                   : find_program(request, name);
}

// Configure scripts search this text for an option: Python's for -fwrapv, curl's for -fvisibility=.
static void print_option_names(const Request *request) {
    put_format(standard_output(),
               "\nThe options that the driver takes, apart from warnings and instruction sets:\n");
    Strings names = option_names(request->target);
    for (size_t i = 0; i < names.count; i++)
        put_format(standard_output(), "  %s\n", names.items[i]);
}

static void print_help_of_stages(const Request *request) {
    for (size_t stage = 0; stage < STAGE_COUNT; stage++) {
        put_char(standard_output(), '\n');
        standard_output_flush();
        Strings words = {0};
        VECTOR_PUSH(words, locate_tool(request, stage_names[stage]).path);
        VECTOR_PUSH(words, "--help");
        process_hold_signals();
        if (process_start(&words, STDOUT_FILENO, STDERR_FILENO) < 0)
            fatal("cannot run %s: %s", words.items[0], strerror(errno));
        Event event = process_wait();
        if (!event.child)
            process_die_by(event.status);
        process_release_signals();
    }
}

void answer_query(const Request *request) {
    put_format(standard_output(), "%s\n", find_answer(request));
    if (string_equal(request->query, "--help") && request_has(request, SWITCH_VERBOSE)) {
        print_option_names(request);
        print_help_of_stages(request);
    }
}

// Build scripts read this. FFmpeg's wants a line that begins with "gcc", and lsof's wants exactly
// one with the word "version".
void describe_configuration(const Request *request) {
    fprintf(stderr,
            "Target: %s\nThread model: posix\n"
            "gcc version " GCC_VERSION " (mini " MINI_VERSION ", which is compatible with it)\n",
            request->target->triple);
}
