// The header of a line number program: the constants of its machine, and its lists of folders and
// files.
#pragma once

#include "binutils/common/dwarf/units.h"

typedef struct LineFile {
    const char *name;
    uint64_t folder;
} LineFile;

typedef VECTOR(LineFile) LineFiles;

typedef struct LineHeader {
    Unit unit; // only the version and the sizes
    Reader program;
    unsigned instruction_length, line_range, opcode_base;
    int line_base;
    bool starts_as_statement;
    const uint8_t *argument_counts; // of the opcodes from 1 to below opcode_base
    // Before DWARF 5 both lists are counted from 1, and here start with an empty item.
    LineFiles folders, files;
} LineHeader;

// Reads the next program's header, and prints it unless `out` is NULL. It is to be freed even after
// a failure.
bool line_header_read(LineHeader *header, Reader *reader, Buffer *out);
void line_header_free(LineHeader *header);
