#include "cc1/ir/report.h"

#include "lib/base/buffer.h"

_Thread_local Origins *ir_origins;

typedef struct Report {
    Severity severity;
    Place place;
    char *text;
    const WarningState *warnings;
} Report;

static _Thread_local const WarningState *held_warnings;
static VECTOR(Report) held;
static bool holds_error;

// A mistake in a system header's inline function is the caller's, so the call is shown instead.
static uint32_t location_of(const IrFunction *function, uint32_t index) {
    if (!index)
        return function->location;
    Position position = function->positions.items[index];
    uint32_t location = position.location;
    for (uint32_t id = position.scope; id; id = function->scopes.items[id].parent) {
        const IrScope *scope = &function->scopes.items[id];
        if (scope->call_location && origin_line(ir_origins, location).in_system_header)
            location = scope->call_location;
    }
    return location;
}

Place place_in_function(const IrFunction *function, uint32_t position) {
    uint32_t location = location_of(function, position);
    return origin_place(ir_origins, location, location + 1);
}

PRINTF_LIKE(3) static void show(Severity severity, const Place *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (severity == SEVERITY_WARNING)
        warning_report_list(WARNING_ATTRIBUTE_WARNING, place, format, arguments);
    else
        diag_report_list(severity, place, NULL, format, arguments);
    va_end(arguments);
}

void report_in_function(Severity severity, const IrFunction *function, uint32_t position,
                        const char *format, ...) {
    Place place = place_in_function(function, position);
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    put_format_list(&text, format, arguments);
    va_end(arguments);
    if (held_warnings) {
        VECTOR_PUSH(held, (Report){severity, place, buffer_string(&text), held_warnings});
        holds_error |= severity == SEVERITY_ERROR;
    } else {
        show(severity, &place, "%s", buffer_string(&text));
        buffer_free(&text);
    }
}

bool ir_has_errors(void) {
    return held_warnings ? holds_error : diag_error_count > 0;
}

void ir_hold_reports(const WarningState *warnings) {
    held_warnings = warnings;
}

void ir_release_reports(void) {
    const WarningState *current = warning_state();
    for (size_t i = 0; i < held.count; i++) {
        Report *report = &held.items[i];
        warning_set_state(report->warnings);
        show(report->severity, &report->place, "%s", report->text);
        free(report->text);
    }
    warning_set_state(current);
    VECTOR_FREE(held);
}
