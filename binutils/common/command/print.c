#include "binutils/common/command/print.h"

#include <sys/stat.h>
#include <time.h>

enum { DUMP_LINE = 16 };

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

// Tests eight bytes a step. It may err towards true.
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

void put_printable(Buffer *buffer, Text bytes) {
    char *at = buffer_reserve(buffer, bytes.length);
    for (size_t i = 0; i < bytes.length; i++)
        *at++ = bytes.bytes[i] >= ' ' && bytes.bytes[i] != ASCII_DELETE ? bytes.bytes[i] : '.';
    buffer_commit(buffer, at);
}

void put_hex_words(Buffer *buffer, Text bytes, uint64_t offset) {
    enum { WIDTH = 2 * DUMP_LINE + DUMP_LINE / 4 };
    assert(bytes.length <= DUMP_LINE);
    char *at = memset(buffer_reserve(buffer, WIDTH), ' ', WIDTH);
    for (size_t i = 0; i < bytes.length; i++)
        write_hex_byte(at + 2 * i + (i + offset % 4) / 4, bytes.bytes[i]);
    buffer->length += WIDTH;
}

void put_hex_dump(Buffer *buffer, Text bytes, uint64_t address) {
    for (size_t offset = 0; offset < bytes.length; offset += DUMP_LINE) {
        Text line = {bytes.bytes + offset, MIN(bytes.length - offset, DUMP_LINE)};
        put_string(buffer, "  0x");
        put_hex(buffer, address + offset, 8);
        put_char(buffer, ' ');
        put_hex_words(buffer, line, offset);
        put_printable(buffer, line);
        put_char(buffer, '\n');
    }
}

static void put_permissions(Buffer *out, uint32_t mode) {
    static const uint32_t special_bits[] = {S_ISUID, S_ISGID, S_ISVTX};
    for (int who = 0; who < 3; who++) {
        unsigned bits = mode >> (6 - 3 * who);
        const char *execute = !(mode & special_bits[who]) ? "-x" : who < 2 ? "Ss" : "Tt";
        put_format(out, "%c%c%c", bits & 4 ? 'r' : '-', bits & 2 ? 'w' : '-', execute[bits & 1]);
    }
}

void put_member_details(Buffer *buffer, ArchiveStamp stamp, size_t size) {
    char date[64];
    strftime(date, sizeof date, "%b %e %H:%M %Y", localtime(&(time_t){stamp.date}));
    put_permissions(buffer, stamp.mode);
    put_format(buffer, " %u/%u %6zu %s ", stamp.user, stamp.group, size, date);
}
