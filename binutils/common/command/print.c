#include "binutils/common/command/print.h"

void put_name_text(Buffer *buffer, Text name) {
    if (output_is_terminal())
        put_harmless(buffer, name);
    else
        put_text(buffer, name);
}

void put_name_padded(Buffer *buffer, const char *name, size_t width) {
    Text text = text_of(name);
    put_name_text(buffer, text);
    if (text.length < width)
        put_repeated(buffer, ' ', width - text.length);
}

// Tests eight bytes a step: taking away a space or adding 1 sets the top bit of a control
// character. It may err towards true.
static bool may_have_controls(Text text) {
    const uint64_t ones = 0x0101010101010101;
    uint64_t found = 0;
    size_t i = 0;
    for (; i + 8 <= text.length; i += 8) {
        uint64_t word = load64(text.bytes + i);
        found |= (word - ones * ' ') | (word + ones);
    }
    for (; i < text.length; i++)
        found |= (uint8_t)(text.bytes[i] - ' ') >= ASCII_DELETE - ' ' ? 0x80 : 0;
    return found & ones * 0x80;
}

size_t put_name_with_carets(Buffer *buffer, Text name) {
    if (LIKELY(!may_have_controls(name))) {
        put_text(buffer, name);
        return name.length;
    }
    size_t width = name.length, start = 0;
    for (size_t i = 0; i < name.length; i++) {
        unsigned char c = name.bytes[i];
        if (c >= ' ' && c != ASCII_DELETE)
            continue;
        put_name_text(buffer, (Text){name.bytes + start, i - start});
        put_name_text(buffer, (Text){(char[]){'^', c + CONTROL_BIT}, 2});
        start = i + 1;
        width++;
    }
    put_name_text(buffer, (Text){name.bytes + start, name.length - start});
    return width;
}
