// The text is built as the messages come. A note joins the message before it, so the last message
// at the top level is always left open at its list of children.
#include "lib/diag/json.h"

#include "lib/base/quote.h"

#include <stdio.h>
#include <stdlib.h>

static Buffer gathered;
static bool has_child; // the last message at the top level

static void put_member(const char *name, const char *value) {
    put_format(&gathered, "\"%s\": ", name);
    put_json_string(&gathered, text_of(value));
    put_string(&gathered, ", ");
}

static void put_point(const char *name, const Place *place, uint32_t column) {
    put_format(&gathered, "\"%s\": {", name);
    put_member("file", place->file);
    put_format(&gathered, "\"line\": %u, \"column\": %u}", place->line, column);
}

static void put_locations(const Place *place) {
    put_string(&gathered, "\"locations\": [");
    if (place) {
        put_char(&gathered, '{');
        put_point("caret", place, place->column);
        if (place->width > 1) {
            put_string(&gathered, ", ");
            put_point("finish", place, place->column + place->width - 1);
        }
        put_char(&gathered, '}');
    }
    put_char(&gathered, ']');
}

static void write_array(void) {
    put_string(&gathered, "]}]\n");
    fwrite(gathered.bytes, 1, gathered.length, stderr);
}

void json_add_message(Severity severity, const char *kind, const Place *place, const char *option,
                      const char *message) {
    bool is_child = severity == SEVERITY_NOTE && gathered.length;
    if (!gathered.length) {
        atexit(write_array);
        put_char(&gathered, '[');
    } else if (!is_child) {
        put_string(&gathered, "]}, ");
    } else if (has_child) {
        put_string(&gathered, ", ");
    }
    put_char(&gathered, '{');
    has_child = is_child;
    put_member("kind", kind);
    put_member("message", message);
    if (option)
        put_member("option", option);
    put_locations(place);
    put_string(&gathered, is_child ? "}" : ", \"children\": [");
}
