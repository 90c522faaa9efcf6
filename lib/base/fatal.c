// The bottom of the library: nothing here allocates, or calls any other part of mini by name.
#include "lib/base/fatal.h"

#include <stdio.h>
#include <stdlib.h>

const char *program_name = "mini";

static void report_plainly(const char *format, va_list arguments) {
    fprintf(stderr, "%s: error: ", program_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

static FatalReporter *report = report_plainly;

void fatal_set_reporter(FatalReporter *reporter) {
    report = reporter;
}

void fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

// Any other reporter may need memory.
void out_of_memory(void) {
    report = report_plainly;
    fatal("out of memory");
}
