#include "cc1/sema/messages/report.h"

#include "cc1/sema/unit.h"
#include "lib/base/vector.h"
#include "lib/c/characters.h"

// The settings of warnings from some place on.
typedef struct SettingsChange {
    Location location;
    const WarningState *state;
} SettingsChange;

static struct {
    Text text;
    Origins *origins;
    bool is_muted, are_warnings_muted;
    bool is_echo; // the latest error came of reading a header twice, which has been said
    bool has_error;
    bool has_sought_line_directive, has_line_directive;
    Location furthest_error;
    unsigned looks_for_circles;
    VECTOR(SettingsChange) changes; // in order, from the start of the file
} reports;

void reports_begin(Text text, Origins *origins) {
    memset(&reports, 0, sizeof reports);
    reports.text = text;
    reports.origins = origins;
    note_warning_settings(0);
}

void note_warning_settings(Location location) {
    if (!reports.changes.count || location > VECTOR_LAST(reports.changes).location)
        VECTOR_PUSH(reports.changes, (SettingsChange){location, warning_state()});
}

static const WarningState *settings_at(Location location) {
    size_t low = 0, high = reports.changes.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (reports.changes.items[middle].location <= location)
            low = middle;
        else
            high = middle;
    }
    return reports.changes.items[low].state;
}

uint64_t warning_limit_at(Warning warning, Location location) {
    return warning_limit(settings_at(location), warning);
}

void reports_mute(bool is_muted) {
    reports.is_muted = is_muted;
}

void reports_mute_warnings(bool is_muted) {
    reports.are_warnings_muted = is_muted;
}

bool has_reported_error_since(Location location) {
    return reports.has_error && reports.furthest_error >= location;
}

bool is_from_macro(Location location) {
    return origin_is_in_macro(reports.origins, location);
}

// A word or a number is underlined whole. Anything else gets just the caret.
static Range token_at(Location location) {
    Location end = location;
    while (end < reports.text.length &&
           (is_identifier_part(reports.text.bytes[end]) || (uint8_t)reports.text.bytes[end] > 127))
        end++;
    return (Range){location, MAX(end, location + 1)};
}

static void report(Severity severity, Range range, const char *format, va_list arguments) {
    if (severity == SEVERITY_ERROR) {
        reports.has_error = true;
        reports.furthest_error = MAX(reports.furthest_error, range.start);
        reports.is_echo = origin_is_in_repeated_include(reports.origins, range.start);
    }
    if (reports.is_muted || reports.is_echo)
        return;
    if (severity != SEVERITY_NOTE)
        origin_report_includes(reports.origins, range.start);
    Place place = origin_place(reports.origins, range.start, range.end);
    diag_report_list(severity, &place, NULL, format, arguments);
    if (severity != SEVERITY_NOTE)
        origin_report_macro(reports.origins, range.start);
}

// A system header's macro is not the user's to mend, but how it is used may be: int x = NULL.
static bool is_about_use_of_macro(Warning warning) {
    return warning == WARNING_INT_CONVERSION || warning == WARNING_INCOMPATIBLE_POINTER_TYPES ||
           warning == WARNING_IMPLICIT_FUNCTION_DECLARATION || warning == WARNING_FORMAT ||
           warning == WARNING_FORMAT_SECURITY || warning == WARNING_NONNULL ||
           warning == WARNING_DECLARATION_AFTER_STATEMENT || warning == WARNING_CONSTRAINT;
}

static bool warn_if_wanted(Warning warning, Range range, const char *format, va_list arguments) {
    Origins *origins = reports.origins;
    if (reports.is_muted || reports.are_warnings_muted || !warning_is_enabled(warning) ||
        origin_line(origins, range.start).in_system_header ||
        (!is_about_use_of_macro(warning) && origin_is_in_system_macro(origins, range.start)))
        return false;
    reports.is_echo = false;
    origin_report_includes(origins, range.start);
    Place place = origin_place(origins, range.start, range.end);
    warning_report_list(warning, &place, format, arguments);
    origin_report_macro(origins, range.start);
    return true;
}

// Some warnings are decided long after their place, when other pragmas are in force.
static bool warn(Warning warning, Range range, const char *format, va_list arguments) {
    const WarningState *current = warning_state();
    warning_set_state(settings_at(range.start));
    bool was_shown = warn_if_wanted(warning, range, format, arguments);
    warning_set_state(current);
    return was_shown;
}

void error_at(Location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(SEVERITY_ERROR, token_at(location), format, arguments);
    va_end(arguments);
}

void error_in(Range range, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(SEVERITY_ERROR, range, format, arguments);
    va_end(arguments);
}

void note_at(Location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(SEVERITY_NOTE, token_at(location), format, arguments);
    va_end(arguments);
}

void note_in(Range range, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(SEVERITY_NOTE, range, format, arguments);
    va_end(arguments);
}

bool warning_at(Warning warning, Location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool was_shown = warn(warning, token_at(location), format, arguments);
    va_end(arguments);
    return was_shown;
}

bool warning_in(Warning warning, Range range, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool was_shown = warn(warning, range, format, arguments);
    va_end(arguments);
    return was_shown;
}

uint32_t macro_expansion_at(Location location) {
    return origin_expansion(reports.origins, location);
}

Text preprocessed_text(void) {
    return reports.text;
}

bool source_place(Location location, Place *place) {
    return origin_place_in_source(reports.origins, location, place);
}

SourceLine source_line(Location location) {
    return origin_line(reports.origins, location);
}

Text text_in(Range range) {
    size_t end = MIN(range.end, reports.text.length), start = MIN(range.start, end);
    return (Text){reports.text.bytes + start, end - start};
}

bool has_macro_on_line(Location location) {
    const char *text = reports.text.bytes, *newline = memrchr(text, '\n', location);
    const char *start = newline ? newline : text;
    return memmem(start, text + location - start, "/*", strlen("/*"));
}

bool is_generated_source(void) {
    SourceLine line = {origin_main_file(reports.origins), .line = 1};
    for (Text text; !reports.has_sought_line_directive && source_text(line, &text); line.line++)
        reports.has_line_directive |=
            text.length > strlen("#line") && memcmp(text.bytes, "#line", strlen("#line")) == 0;
    reports.has_sought_line_directive = true;
    return reports.has_line_directive;
}

bool is_in_main_file(Location location) {
    return string_equal(source_line(location).file, origin_main_file(reports.origins));
}

bool is_line_break_between(Location first, Location second) {
    return first < second && memchr(reports.text.bytes + first, '\n', second - first);
}

bool explain_double_inclusion(Location earlier, Location later) {
    return !reports.is_muted && !reports.is_echo &&
           origin_report_repeated_include(reports.origins, later, earlier);
}

// Each look goes through the rest of the text, so only the first few errors get one.
bool explain_circular_inclusion(const Name *name, Location location) {
    enum { MOST_LOOKS = 20 };
    return !reports.is_muted && !reports.is_echo && reports.looks_for_circles++ < MOST_LOOKS &&
           origin_report_circular_include(reports.origins, location, name_text(name));
}

bool source_text(SourceLine line, Text *text) {
    return origin_source_line(reports.origins, line, text);
}

uint64_t macro_argument_byte(Location location) {
    return origin_argument_byte(reports.origins, location);
}

// It is named by a line marker, with a flag that means the start of a file.
bool is_header_included(const char *name) {
    bool is_included = false;
    for (int is_multiarch = 0; is_multiarch < 2 && !is_included; is_multiarch++) {
        char *marker = format_string("%s/%s\" 1", is_multiarch ? "-gnu" : "/include", name);
        is_included = memmem(reports.text.bytes, reports.text.length, marker, strlen(marker));
        free(marker);
    }
    return is_included;
}

// The warnings of -pedantic: extensions, and features that are newer than the chosen standard.

void pedantic_at(Location location, const char *format, ...) {
    if (unit.extensions || !warning_is_enabled(WARNING_PEDANTIC))
        return;
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    put_format_list(&message, format, arguments);
    va_end(arguments);
    warning_at(WARNING_PEDANTIC, location, "%s", buffer_string(&message));
    buffer_free(&message);
}

void note_extension(Location location, const char *what) {
    pedantic_at(location, "ISO C does not allow %s", what);
}

void report_newer_feature(StandardYear year, Location location, const char *what) {
    pedantic_at(location, "ISO C does not allow %s before %s", what, standard_name(year));
}

void note_long_long(Location location) {
    if (!is_at_least(C99) && !unit.extensions)
        warning_at(WARNING_LONG_LONG, location, "ISO C does not allow 'long long' before C99");
}
