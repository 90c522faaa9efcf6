// Most DWARF structures begin with their own length, which is known only once they are written.
#pragma once

#include "as/dwarf/constants.h"
#include "lib/base/buffer.h"

// Leaves room for a length, and returns the mark to end it with.
static inline size_t begin_length(Buffer *bytes) {
    put_little_endian(bytes, 0, OFFSET_SIZE);
    return bytes->length;
}

static inline void end_length(Buffer *bytes, size_t mark) {
    store32(bytes->bytes + mark - OFFSET_SIZE, bytes->length - mark);
}
