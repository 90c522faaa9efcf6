#include "lib/diag/json.h"

#include "lib/base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

static Buffer gathered;
static bool has_child; // the last message at the top level

// The length of the well-formed UTF-8 character that starts with a byte above 127, or 0.
static size_t utf8_length(const uint8_t *at) {
    size_t length = *at < 0xc2 || *at > 0xf4 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : 4;
    for (size_t i = 1; i < length; i++)
        if ((at[i] & 0xc0) != 0x80)
            return 0;
    return length;
}

// JSON must be Unicode, so a byte that is no part of UTF-8 is written as if it were Latin-1.
static void put_member(const char *name, const char *value) {
    put_format(&gathered, "\"%s\": \"", name);
    for (const uint8_t *at = (const uint8_t *)value; *at;) {
        size_t length = *at < 0x80 ? *at >= ' ' : utf8_length(at);
        if (*at == '"' || *at == '\\')
            put_char(&gathered, '\\');
        if (length)
            put_bytes(&gathered, at, length);
        else
            put_format(&gathered, "\\u%04x", *at);
        at += length ? length : 1;
    }
    put_string(&gathered, "\", ");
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

// A message at the top level is left open at its list of children.
void json_add_message(Severity severity, const char *kind, const Place *place, const char *option,
                      const char *message) {
    bool is_child = severity == SEVERITY_NOTE && gathered.length;
    if (!gathered.length)
        atexit(write_array);
    put_string(&gathered, !gathered.length ? "[{" : !is_child ? "]}, {" : has_child ? ", {" : "{");
    has_child = is_child;
    put_member("kind", kind);
    put_member("message", message);
    if (option)
        put_member("option", option);
    put_locations(place);
    put_string(&gathered, is_child ? "}" : ", \"children\": [");
}
