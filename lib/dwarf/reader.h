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

// A reader at an offset in the same section, with the same end.
Reader reader_at(Reader reader, uint64_t offset);

// Splits off the next so many bytes.
Reader read_part(Reader *reader, uint64_t size);

// Most tables start with their length, whose form also sets the size of the offsets in them.
Reader read_table(Reader *reader, unsigned *offset_size);

uint64_t read_fixed(Reader *reader, unsigned size);
int64_t read_fixed_signed(Reader *reader, unsigned size);
uint64_t read_uleb(Reader *reader);
int64_t read_sleb(Reader *reader);
const char *read_string(Reader *reader);
