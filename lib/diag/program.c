// The start joins lib/base to lib/diag, so that a fatal error looks like any other. The end turns
// the errors that were reported into the exit status.
#include "lib/diag/program.h"

#include "lib/base/hand_over.h"
#include "lib/base/output.h"
#include "lib/base/response_file.h"
#include "lib/diag/diag.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

static void report_fatal(const char *format, va_list arguments) {
    diag_report_list(SEVERITY_ERROR, NULL, NULL, format, arguments);
}

void program_start(const char *name, int *argc, char ***argv) {
    hand_over_accept();
    program_name = name;
    fatal_set_reporter(report_fatal);
    Strings arguments = {0};
    VECTOR_PUSH(arguments, (*argv)[0]);
    for (int i = 1; i < *argc; i++)
        add_expanded_argument(&arguments, (*argv)[i]);
    *argc = arguments.count;
    VECTOR_PUSH(arguments, NULL);
    *argv = (char **)arguments.items;
}

void program_exit(void) {
    standard_output_flush();
    exit(diag_error_count ? EXIT_FAILURE : EXIT_SUCCESS);
}

void program_print_and_exit(const char *text) {
    put_string(standard_output(), text);
    program_exit();
}

void program_print_version(void) {
    put_format(standard_output(), "%s (mini) %s\n", program_name, MINI_VERSION);
    program_exit();
}

const char *program_prefix(void) {
    static char path[PATH_MAX];
    static bool known;
    if (!known) {
        if (readlink("/proc/self/exe", path, sizeof path - 1) < 0)
            fatal("cannot find this program through /proc/self/exe: %s", strerror(errno));
        for (int level = 0; level < 2 && strchr(path, '/'); level++)
            *strrchr(path, '/') = '\0';
        known = true;
    }
    return path;
}

char *program_library(const Target *target, const char *name) {
    return format_string("%s/lib/mini/%s/%s", program_prefix(), target->triple, name);
}
