// The functions on strings that are not worth inlining.
#include "lib/base/text.h"

#include "lib/base/memory.h"

#include <stdarg.h>
#include <stdio.h>

bool ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && string_equal(string + length - suffix_length, suffix);
}

char *text_to_string(Text text) {
    char *string = allocate(text.length + 1);
    if (text.length)
        memcpy(string, text.bytes, text.length);
    string[text.length] = '\0';
    return string;
}

char *format_string(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string;
    if (vasprintf(&string, format, arguments) < 0)
        out_of_memory();
    va_end(arguments);
    return string;
}
