// The rows of one line table, for a reader that wants to search them rather than print them.
#pragma once

#include "binutils/common/dwarf/line_header.h"

// The code from this address to that of the next row came from this line. The rows of a stretch of
// code are a sequence, whose last row only marks its end.
typedef struct LineRow {
    uint64_t address;
    uint32_t file, line, discriminator;
    bool ends_sequence;
} LineRow;

typedef VECTOR(LineRow) LineRows;

// Runs the program that follows the header, and appends its rows.
void read_line_rows(LineRows *rows, const LineHeader *header);
