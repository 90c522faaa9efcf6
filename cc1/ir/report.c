#include "cc1/ir/report.h"

#include "lib/diag/warning.h"

Origins *ir_origins;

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

void report_in_function(Severity severity, const IrFunction *function, uint32_t position,
                        const char *format, ...) {
    Place place = place_in_function(function, position);
    va_list arguments;
    va_start(arguments, format);
    if (severity == SEVERITY_WARNING)
        warning_report_list(WARNING_ATTRIBUTE_WARNING, &place, format, arguments);
    else
        diag_report_list(severity, &place, NULL, format, arguments);
    va_end(arguments);
}
