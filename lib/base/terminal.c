#include "lib/base/terminal.h"

#include <unistd.h>

enum { FIRST_HIGH_CONTROL = 0x80, LAST_HIGH_CONTROL = 0x9f };

bool output_is_terminal(void) {
    static int answer = -1;
    if (answer < 0)
        answer = isatty(STDOUT_FILENO);
    return answer;
}

// How many bytes make the UTF-8 character at `at`; 0 if it is malformed or a control character.
static size_t printable_sequence_length(const unsigned char *at, size_t room) {
    size_t length = at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
    if (at[0] < 0xc2 || at[0] > 0xf4 || length > room)
        return 0;
    for (size_t i = 1; i < length; i++)
        if ((at[i] & 0xc0) != 0x80)
            return 0;
    return at[0] == 0xc2 && at[1] <= LAST_HIGH_CONTROL ? 0 : length;
}

void put_harmless(Buffer *buffer, Text text) {
    const unsigned char *at = (const unsigned char *)text.bytes, *end = at + text.length;
    while (at < end) {
        size_t length = *at < FIRST_HIGH_CONTROL ? 1 : printable_sequence_length(at, end - at);
        if (*at < ' ' || *at == ASCII_DELETE)
            put_format(buffer, "^%c", *at ^ CONTROL_BIT);
        else if (!length)
            put_format(buffer, "<%02x>", *at);
        else
            put_bytes(buffer, at, length);
        at += MAX(length, 1);
    }
}
