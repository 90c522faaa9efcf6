#include "lib/diag/diag.h"

#include "lib/base/output.h"
#include "lib/diag/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// A longer line is shown only around the caret.
enum { WIDEST_EXCERPT = 240, TAB_WIDTH = 8 };

const char *diag_program_name = "mini";
unsigned diag_error_count, diag_warning_count;
ColourChoice diag_colour;
bool diag_is_json;

static unsigned long most_errors; // 0 for no limit

static const char BOLD[] = "\033[1m", PLAIN[] = "\033[0m";

static const struct {
    const char *label, *colour;
} severities[] = {
    [SEVERITY_NOTE] = {"note", "\033[1;36m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
};

static bool take_colour_option(const char *argument) {
    static const struct {
        const char *spelling;
        ColourChoice choice;
    } options[] = {
        {"-fdiagnostics-color", COLOUR_ALWAYS},    {"-fdiagnostics-color=always", COLOUR_ALWAYS},
        {"-fdiagnostics-color=auto", COLOUR_AUTO}, {"-fdiagnostics-color=never", COLOUR_NEVER},
        {"-fno-diagnostics-color", COLOUR_NEVER},
    };
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (string_equal(argument, options[i].spelling)) {
            diag_colour = options[i].choice;
            return true;
        }
    }
    return false;
}

bool diag_take_option(const char *argument) {
    if (starts_with(argument, "-fmax-errors=")) {
        const char *digits = strchr(argument, '=') + 1;
        if (!*digits || digits[strspn(digits, "0123456789")])
            fatal("%s needs a number", argument);
        most_errors = strtoul(digits, NULL, 10);
    } else if (string_equal(argument, "-fdiagnostics-format=json")) {
        diag_is_json = true;
    } else if (string_equal(argument, "-fdiagnostics-format=text")) {
        diag_is_json = false;
    } else {
        return take_colour_option(argument);
    }
    return true;
}

bool diag_uses_colour(void) {
    if (diag_colour == COLOUR_AUTO) {
        const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
        bool wanted = !(no_colour && *no_colour) && terminal && !string_equal(terminal, "dumb");
        diag_colour = wanted && isatty(STDERR_FILENO) ? COLOUR_ALWAYS : COLOUR_NEVER;
    }
    return diag_colour == COLOUR_ALWAYS;
}

static void put_style(Buffer *message, const char *style) {
    if (diag_uses_colour())
        put_string(message, style);
}

// Shows a control character as ^A, and returns the number of columns taken.
static size_t put_visible(Buffer *message, unsigned char c) {
    if (c < ' ' || c == 0x7f) {
        put_char(message, '^');
        put_char(message, (char)(c ^ 0x40));
        return 2;
    }
    put_char(message, (char)c);
    return (c & 0xc0) != 0x80; // the later bytes of a UTF-8 character take none
}

static void put_visible_string(Buffer *message, const char *string) {
    while (*string)
        put_visible(message, *string++);
}

static void put_visible_format(Buffer *message, const char *format, va_list arguments) {
    Buffer words = {0};
    put_format_list(&words, format, arguments);
    put_visible_string(message, buffer_string(&words));
    buffer_free(&words);
}

// The source line, and under it the caret and the underline.
static void put_excerpt(Buffer *message, const Place *place, const char *colour) {
    size_t caret = place->column ? MIN(place->column - 1, place->source.length) : 0;
    size_t first = caret > WIDEST_EXCERPT ? caret - WIDEST_EXCERPT / 2 : 0;
    size_t end = MIN(place->source.length, first + WIDEST_EXCERPT + 1);
    size_t shown = 0, indent = 0, underline = 0;
    put_format(message, "%5u | ", place->line);
    for (size_t i = first; i < end; i++) {
        size_t columns = TAB_WIDTH - shown % TAB_WIDTH;
        if (place->source.bytes[i] == '\t')
            put_repeated(message, ' ', columns);
        else
            columns = put_visible(message, place->source.bytes[i]);
        shown += columns;
        if (i < caret)
            indent += columns;
        else if (i < caret + place->width)
            underline += columns;
    }
    put_char(message, '\n');
    if (!place->column)
        return;
    put_repeated(message, ' ', snprintf(NULL, 0, "%5u ", place->line));
    put_string(message, "| ");
    put_repeated(message, ' ', indent);
    put_style(message, colour);
    put_char(message, '^');
    put_repeated(message, '~', underline ? underline - 1 : 0);
    put_style(message, PLAIN);
    put_char(message, '\n');
}

// A note about the very place of the message before it does not show that line again.
static bool needs_excerpt(Severity severity, const Place *place) {
    static Place last;
    Place now = place ? *place : (Place){0};
    bool is_repeat = severity == SEVERITY_NOTE && now.source.bytes == last.source.bytes &&
                     now.line == last.line && now.column == last.column;
    last = now;
    return now.source.bytes && !is_repeat;
}

// One write a message, after what was printed before it, keeps the streams in order.
static void send(Buffer *message) {
    standard_output_flush();
    fwrite(message->bytes, 1, message->length, stderr);
    buffer_free(message);
}

// The last error that is allowed still gets its notes.
static void stop_if_past_limit(void) {
    if (!most_errors || diag_error_count < most_errors)
        return;
    if (!diag_is_json)
        diag_context("compilation terminated due to -fmax-errors=%lu.", most_errors);
    exit(EXIT_FAILURE);
}

void diag_report_list(Severity severity, const Place *place, const char *option, const char *format,
                      va_list arguments) {
    if (severity != SEVERITY_NOTE)
        stop_if_past_limit();
    diag_error_count += severity == SEVERITY_ERROR;
    diag_warning_count += severity == SEVERITY_WARNING;

    Buffer message = {0};
    if (diag_is_json) {
        put_format_list(&message, format, arguments);
        json_add_message(severity, severities[severity].label, place, option,
                         buffer_string(&message));
        buffer_free(&message);
        return;
    }
    put_style(&message, BOLD);
    put_visible_string(&message, place ? place->file : diag_program_name);
    if (place && place->line)
        put_format(&message, ":%u", place->line);
    if (place && place->line && place->column)
        put_format(&message, ":%u", place->column);
    put_string(&message, ": ");
    put_style(&message, severities[severity].colour);
    put_format(&message, "%s: ", severities[severity].label);
    put_style(&message, PLAIN);
    put_visible_format(&message, format, arguments);
    if (option)
        put_format(&message, " [%s]", option);
    put_char(&message, '\n');
    if (needs_excerpt(severity, place))
        put_excerpt(&message, place, severities[severity].colour);
    send(&message);
}

void diag_report(Severity severity, const Place *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diag_report_list(severity, place, NULL, format, arguments);
    va_end(arguments);
}

void diag_context(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Buffer message = {0};
    put_visible_format(&message, format, arguments);
    put_char(&message, '\n');
    send(&message);
    va_end(arguments);
}

void fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diag_report_list(SEVERITY_ERROR, NULL, NULL, format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}
