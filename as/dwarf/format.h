// What all the DWARF sections have in common. The numbers of the standard come from <dwarf.h>.
#pragma once

#include "lib/base/buffer.h"

#include <dwarf.h>

enum { OFFSET_SIZE = 4 };

static inline void put_c_string(Buffer *bytes, const char *string) {
    put_bytes(bytes, string, strlen(string) + 1);
}

// Most structures begin with their own length, which is known only once they are written. This
// leaves room for it, and returns the mark to end it with.
static inline size_t begin_length(Buffer *bytes) {
    put_little_endian(bytes, 0, OFFSET_SIZE);
    return bytes->length;
}

static inline void end_length(Buffer *bytes, size_t mark) {
    store32(bytes->bytes + mark - OFFSET_SIZE, bytes->length - mark);
}
