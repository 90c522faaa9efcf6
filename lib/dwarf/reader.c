#include "lib/dwarf/reader.h"

bool reader_fail(Reader *reader) {
    reader->input->is_damaged = true;
    reader->at = reader->end;
    return false;
}

Reader reader_at(Reader reader, uint64_t offset) {
    reader.at = reader.start;
    skip_bytes(&reader, offset);
    return reader;
}

Reader read_part(Reader *reader, uint64_t size) {
    if (!has_room(reader, size))
        return *reader;
    reader->at += size;
    return (Reader){reader->input, reader->start, reader->at - size, reader->at};
}

Reader read_table(Reader *reader, unsigned *offset_size) {
    uint64_t length = read_fixed(reader, 4);
    *offset_size = length == LONG_FORMAT_MARK ? 8 : 4;
    return read_part(reader, length == LONG_FORMAT_MARK ? read_fixed(reader, 8) : length);
}

uint64_t read_fixed_bytewise(Reader *reader, unsigned size) {
    if (size < 1 || size > sizeof(uint64_t))
        return reader_fail(reader);
    if (!has_room(reader, size))
        return 0;
    uint64_t value = 0;
    for (unsigned i = 0; i < size; i++)
        value = value << 8 | reader->at[reader->input->is_big_endian ? i : size - 1 - i];
    reader->at += size;
    return value;
}

int64_t read_fixed_signed(Reader *reader, unsigned size) {
    unsigned spare_bits = (64 - 8 * size) % 64;
    return (int64_t)(read_fixed(reader, size) << spare_bits) >> spare_bits;
}

uint64_t read_leb(Reader *reader, bool is_signed) {
    uint64_t value = 0;
    for (uint64_t shift = 0; has_room(reader, 1); shift += LEB_BITS) {
        uint8_t byte = *reader->at++;
        if (shift < 64)
            value |= (uint64_t)(byte & ~LEB_CONTINUES) << shift;
        if (byte & LEB_CONTINUES)
            continue;
        bool is_negative = is_signed && byte & LEB_SIGN && shift + LEB_BITS < 64;
        return is_negative ? value | UINT64_MAX << (shift + LEB_BITS) : value;
    }
    return 0;
}

const char *read_string(Reader *reader) {
    const uint8_t *start = reader->at, *nul = memchr(start, '\0', reader->end - start);
    if (!nul) {
        reader_fail(reader);
        return "";
    }
    reader->at = nul + 1;
    return (const char *)start;
}
