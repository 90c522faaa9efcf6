#include "lib/runtime/checks/report/report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

_Static_assert(sizeof(CheckSite) == CHECK_SITE_SIZE, "the compiler writes so many bytes");

CheckOptions check_options = {.detects_leaks = true,
                              .detects_use_after_return = true,
                              .quarantine_size = 16 << 20,
                              .calls_per_allocation = 12};

void start_reporting(void) {
    const char *keys = getenv("ASAN_OPTIONS");
    if (keys && strstr(keys, "detect_leaks=0"))
        check_options.detects_leaks = false;
}

void say(Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->sentence, sizeof report->sentence, format, arguments);
    va_end(arguments);
}

static void print_line(const CheckSite *site, const char *severity, const char *sentence) {
    if (site)
        dprintf(STDERR_FILENO, "%s:%u:%u: ", site_string(site, site->file), site->line,
                site->column);
    dprintf(STDERR_FILENO, "%s: %s\n", severity, sentence);
}

void report_mistake(const Report *report) {
    int saved_errno = errno;
    print_line(report->site, "runtime error", report->sentence);
    for (const Note *note = report->notes; note < report->notes + MOST_NOTES; note++)
        if (note->sentence)
            print_line(note->event.site, "note", note->sentence);
    if (!report->past && !(report->site && report->site->recovers))
        stop_program(report->check);
    errno = saved_errno;
}

void stop_program(Check check) {
    _exit(check == CHECK_LEAK ? 23 : 1);
}

void give_up(const char *format, ...) {
    char sentence[LONGEST_SENTENCE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    const char *pieces[] = {"error: ", sentence, "\n"};
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        write(STDERR_FILENO, pieces[i], strlen(pieces[i]));
    _exit(1);
}
