// A cursor over one section of DWARF, which cannot leave its bounds.
//
// A read past the end gives zero and marks the input as damaged. So a parser need not check each
// field: its loops ask `has_more`, and the damage is reported once, when the section is done.
#pragma once

#include "lib/base/text.h"

#include <dwarf.h>

// What all the readers of one file share.
typedef struct DwarfInput {
    bool is_big_endian, is_damaged;
} DwarfInput;

typedef struct Reader {
    DwarfInput *input;
    const uint8_t *start; // of the section
    const uint8_t *at, *end;
} Reader;

// In place of a length of 4 bytes, this says that one of 8 follows, and that offsets have 8 too.
#define LONG_FORMAT_MARK UINT32_MAX

static inline Reader reader_over(DwarfInput *input, Text section) {
    const uint8_t *bytes = (const uint8_t *)section.bytes;
    return (Reader){input, bytes, bytes, bytes + section.length};
}

static inline bool has_more(const Reader *reader) {
    return reader->at < reader->end && !reader->input->is_damaged;
}

static inline uint64_t reader_offset(const Reader *reader) {
    return reader->at - reader->start;
}

// Marks the input as damaged, leaves nothing to read, and returns false.
COLD bool reader_fail(Reader *reader);

static inline bool has_room(Reader *reader, uint64_t size) {
    return LIKELY(size <= (uint64_t)(reader->end - reader->at)) || reader_fail(reader);
}

static inline void skip_bytes(Reader *reader, uint64_t size) {
    if (has_room(reader, size))
        reader->at += size;
}

// A reader at an offset in the same section, with the same end.
Reader reader_at(Reader reader, uint64_t offset);

// Splits off the next so many bytes.
Reader read_part(Reader *reader, uint64_t size);

// Most tables start with their length, whose form also sets the size of the offsets in them.
Reader read_table(Reader *reader, unsigned *offset_size);

const char *read_string(Reader *reader);

// Numbers are most of DWARF, so the usual case of each is inline. These two serve for any case.
uint64_t read_fixed_bytewise(Reader *reader, unsigned size);
uint64_t read_leb(Reader *reader, bool is_signed);

static inline uint64_t read_fixed(Reader *reader, unsigned size) {
    if (UNLIKELY(size < 1 || size > 8 || reader->end - reader->at < 8 ||
                 reader->input->is_big_endian))
        return read_fixed_bytewise(reader, size);
    uint64_t value = load64(reader->at) & UINT64_MAX >> (64 - 8 * size);
    reader->at += size;
    return value;
}

int64_t read_fixed_signed(Reader *reader, unsigned size);

// Each byte of a LEB128 number has seven bits of it, lowest first, and one that says more follow.
enum { LEB_BITS = 7, LEB_SIGN = 0x40, LEB_CONTINUES = 0x80 };

static inline uint64_t read_uleb(Reader *reader) {
    if (LIKELY(reader->at < reader->end && *reader->at < LEB_CONTINUES))
        return *reader->at++;
    return read_leb(reader, false);
}

static inline int64_t read_sleb(Reader *reader) {
    return read_leb(reader, true);
}
