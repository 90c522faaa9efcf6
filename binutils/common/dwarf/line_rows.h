// The rows of one line table, for a reader that wants to search them rather than print them.
#pragma once

#include "binutils/common/object/object.h"
#include "lib/base/vector.h"

// The code from this address to that of the next row came from this line. The rows of a stretch of
// code are a sequence, whose last row only marks its end.
typedef struct LineRow {
    uint64_t address;
    uint32_t file, line, discriminator;
    bool ends_sequence;
} LineRow;

typedef VECTOR(LineRow) LineRows;

// Appends the rows of the program at `offset` in .debug_line. Returns false if it is damaged.
bool read_line_rows(LineRows *rows, const Object *object, Text section, uint64_t offset);
