#include "binutils/common/command/hex_dump.h"

#include "lib/base/terminal.h"

void put_printable(Buffer *buffer, Text bytes) {
    char *at = buffer_reserve(buffer, bytes.length);
    for (size_t i = 0; i < bytes.length; i++)
        *at++ = bytes.bytes[i] >= ' ' && bytes.bytes[i] != ASCII_DELETE ? bytes.bytes[i] : '.';
    buffer_commit(buffer, at);
}

void put_hex_words(Buffer *buffer, Text bytes, uint64_t offset) {
    enum { WIDTH = 2 * HEX_DUMP_LINE + HEX_DUMP_LINE / 4 };
    assert(bytes.length <= HEX_DUMP_LINE);
    char *at = memset(buffer_reserve(buffer, WIDTH), ' ', WIDTH);
    for (size_t i = 0; i < bytes.length; i++)
        write_hex_byte(at + 2 * i + (i + offset % 4) / 4, bytes.bytes[i]);
    buffer->length += WIDTH;
}

void put_hex_dump(Buffer *buffer, Text bytes, uint64_t address) {
    for (size_t offset = 0; offset < bytes.length; offset += HEX_DUMP_LINE) {
        Text line = {bytes.bytes + offset, MIN(bytes.length - offset, HEX_DUMP_LINE)};
        put_string(buffer, "  0x");
        put_hex(buffer, address + offset, 8);
        put_char(buffer, ' ');
        put_hex_words(buffer, line, offset);
        put_printable(buffer, line);
        put_char(buffer, '\n');
    }
}
