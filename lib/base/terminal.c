// A terminal obeys the control characters of ASCII, and also a second set from 0x80 to 0x9f,
// whether those come as single bytes or as UTF-8.
#include "lib/base/terminal.h"

#include "lib/base/utf8.h"

#include <unistd.h>

enum { LAST_HIGH_CONTROL = 0x9f };

bool output_is_terminal(void) {
    static int answer = -1;
    if (answer < 0)
        answer = isatty(STDOUT_FILENO);
    return answer;
}

size_t put_harmless_character(Buffer *buffer, Text *rest) {
    uint32_t code;
    size_t length = decode_utf8_text(*rest, &code), columns = 1;
    if (code < ' ' || code == ASCII_DELETE) {
        put_format(buffer, "^%c", code ^ CONTROL_BIT);
        columns = strlen("^A");
    } else if (!length || (code > ASCII_DELETE && code <= LAST_HIGH_CONTROL)) {
        put_format(buffer, "<%02x>", (uint8_t)rest->bytes[0]);
        columns = strlen("<9b>");
        length = 1;
    } else {
        put_bytes(buffer, rest->bytes, length);
    }
    *rest = (Text){rest->bytes + length, rest->length - length};
    return columns;
}

void put_harmless(Buffer *buffer, Text text) {
    while (text.length)
        put_harmless_character(buffer, &text);
}
