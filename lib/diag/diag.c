// Each message is put together in a buffer and written at once, so that the messages of tools that
// run side by side do not mix within a line.
#include "lib/diag/diag.h"

#include "lib/base/output.h"
#include "lib/base/terminal.h"
#include "lib/base/utf8.h"
#include "lib/diag/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// A longer line is shown only around the caret.
enum { WIDEST_EXCERPT = 240, TAB_WIDTH = 8 };

unsigned diag_error_count, diag_warning_count;
_Thread_local unsigned *diag_withheld;
bool diag_is_muted, diag_is_json;

typedef enum ColourChoice { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;

static ColourChoice colour_choice;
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
            colour_choice = options[i].choice;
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
    if (colour_choice == COLOUR_AUTO) {
        const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
        bool wanted = !(no_colour && *no_colour) && terminal && !string_equal(terminal, "dumb");
        colour_choice = wanted && isatty(STDERR_FILENO) ? COLOUR_ALWAYS : COLOUR_NEVER;
    }
    return colour_choice == COLOUR_ALWAYS;
}

static void put_style(Buffer *message, const char *style) {
    if (diag_uses_colour())
        put_string(message, style);
}

static void put_visible_format(Buffer *message, const char *format, va_list arguments) {
    Buffer words = {0};
    put_format_list(&words, format, arguments);
    put_harmless(message, (Text){words.bytes, words.length});
    buffer_free(&words);
}

// Where the caret and the underline go, in columns.
typedef struct Marks {
    size_t indent, underline;
} Marks;

// The start of the UTF-8 character that `offset` is in.
static size_t character_start(Text text, size_t offset) {
    for (int i = 1; i < LONGEST_UTF8 && is_utf8_continuation(text.bytes[offset]); i++)
        offset--;
    return offset;
}

static Marks put_source_line(Buffer *message, const Place *place) {
    Text line = place->source;
    size_t caret = place->column ? MIN(place->column - 1, line.length) : 0;
    size_t first = caret > WIDEST_EXCERPT ? character_start(line, caret - WIDEST_EXCERPT / 2) : 0;
    size_t end = MIN(line.length, first + WIDEST_EXCERPT + 1);
    Marks marks = {0};
    Text rest = {line.bytes + first, line.length - first};
    for (size_t shown = 0, offset; (offset = rest.bytes - line.bytes) < end;) {
        size_t columns = TAB_WIDTH - shown % TAB_WIDTH;
        if (rest.bytes[0] == '\t') {
            put_repeated(message, ' ', columns);
            rest = (Text){rest.bytes + 1, rest.length - 1};
        } else {
            columns = put_harmless_character(message, &rest);
        }
        shown += columns;
        if (offset < caret)
            marks.indent += columns;
        else if (offset < caret + place->width)
            marks.underline += columns;
    }
    put_char(message, '\n');
    return marks;
}

// The source line, and under it the caret and the underline.
static void put_excerpt(Buffer *message, const Place *place, const char *colour) {
    size_t start = message->length;
    put_format(message, "%5u ", place->line);
    size_t margin = message->length - start;
    put_string(message, "| ");
    Marks marks = put_source_line(message, place);
    if (!place->column)
        return;
    put_repeated(message, ' ', margin);
    put_string(message, "| ");
    put_repeated(message, ' ', marks.indent);
    put_style(message, colour);
    put_char(message, '^');
    put_repeated(message, '~', marks.underline ? marks.underline - 1 : 0);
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

// As "hello.c:3:12: error: ".
static void put_heading(Buffer *message, Severity severity, const Place *place) {
    put_style(message, BOLD);
    put_harmless(message, text_of(place ? place->file : program_name));
    if (place && place->line)
        put_format(message, ":%u", place->line);
    if (place && place->line && place->column)
        put_format(message, ":%u", place->column);
    put_string(message, ": ");
    put_style(message, severities[severity].colour);
    put_format(message, "%s: ", severities[severity].label);
    put_style(message, PLAIN);
}

void diag_report_list(Severity severity, const Place *place, const char *option, const char *format,
                      va_list arguments) {
    if (diag_withheld) {
        ++*diag_withheld;
        return;
    }
    if (diag_is_muted && severity != SEVERITY_ERROR)
        return;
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
    put_heading(&message, severity, place);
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
