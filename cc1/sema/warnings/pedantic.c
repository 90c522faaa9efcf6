// The warnings of -pedantic: extensions, and features that are newer than the chosen standard.
#include "cc1/sema/unit.h"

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
