// The few scanning steps that listings and link maps need.
#include "binutils/explain/build/scan.h"

#include <ctype.h>
#include <stdlib.h>

static Text after(Text text, size_t length) {
    return (Text){text.bytes + length, text.length - length};
}

Text trimmed(Text text) {
    while (text.length && isspace((unsigned char)text.bytes[0]))
        text = after(text, 1);
    while (text.length && isspace((unsigned char)text.bytes[text.length - 1]))
        text.length--;
    return text;
}

bool text_starts_with(Text text, const char *prefix) {
    return text_is((Text){text.bytes, MIN(text.length, strlen(prefix))}, prefix);
}

Text take_word(Text *rest) {
    *rest = trimmed(*rest);
    Text word = {rest->bytes, 0};
    while (word.length < rest->length && !isspace((unsigned char)word.bytes[word.length]))
        word.length++;
    *rest = after(*rest, word.length);
    return word;
}

Text take_line(Text *rest) {
    const char *end = memchr(rest->bytes, '\n', rest->length);
    Text line = {rest->bytes, end ? (size_t)(end - rest->bytes) : rest->length};
    *rest = after(*rest, line.length + (end != NULL));
    return line;
}

bool take_number(Text *rest, int base, uint64_t *number) {
    Text ahead = *rest, word = take_word(&ahead);
    char *end;
    if (!word.length || !isxdigit((unsigned char)word.bytes[0]))
        return false;
    *number = strtoull(word.bytes, &end, base);
    if (end != word.bytes + word.length)
        return false;
    *rest = ahead;
    return true;
}
