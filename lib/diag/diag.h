// Messages to the user. All go to standard error, in gcc's form, which editors understand:
//
//     hello.c:3:12: error: 'count' is not declared
//         3 |     return count;
//           |            ^~~~~
//
// A message with no place in a file starts with the tool's name instead. Colour appears only on a
// terminal, and control characters from the user's files are never written raw.
#pragma once

#include "lib/base/fatal.h"
#include "lib/base/text.h"

#include <stdarg.h>

typedef enum Severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

// Any field but `file` may be zero, and is then left out.
typedef struct Place {
    const char *file;
    uint32_t line;
    uint32_t column; // in bytes, from 1
    uint32_t width;  // bytes to underline
    Text source;     // the line, without its ending
} Place;

extern unsigned diag_error_count, diag_warning_count;
extern bool diag_is_muted; // then only errors are reported
extern bool diag_is_json;  // then lines of context are better left out

// While a thread has this set, its messages are not shown, but only counted there.
extern _Thread_local unsigned *diag_withheld;

// Grows with each error, and with each message that is withheld from this thread.
static inline unsigned diag_failure_count(void) {
    return diag_error_count + (diag_withheld ? *diag_withheld : 0);
}

// `place` may be NULL. `option`, if not NULL, is shown in brackets after the message.
COLD void diag_report_list(Severity severity, const Place *place, const char *option,
                           const char *format, va_list arguments);
COLD PRINTF_LIKE(3) void diag_report(Severity severity, const Place *place, const char *format,
                                     ...);

// A line of context before a message, such as "In file included from...".
COLD PRINTF_LIKE(1) void diag_context(const char *format, ...);

#define report_error(...) diag_report(SEVERITY_ERROR, NULL, __VA_ARGS__)
#define report_warning(...) diag_report(SEVERITY_WARNING, NULL, __VA_ARGS__)
#define report_note(...) diag_report(SEVERITY_NOTE, NULL, __VA_ARGS__)

// Takes -fdiagnostics-color[=WHEN], -fno-diagnostics-color, -fdiagnostics-format=text|json and
// -fmax-errors=N; false for any other argument.
bool diag_take_option(const char *argument);
bool diag_uses_colour(void);
