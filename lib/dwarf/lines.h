// .debug_line says which line of which file each instruction came from. Written out, that is a long
// table, with a row for each address at which the line changes:
//
//     address  file  line
//     0x1130   1     3
//     0x1134   1     4
//     0x113b   1     6
//     0x113d   end of the sequence
//
// Each row differs little from the one before. So the section holds a program for a small machine,
// whose registers are the table's columns. Some instructions only change a register, and others
// also copy the registers out as a row. Most of a program is "special" opcodes, each a single byte
// that advances both the address and the line, and adds a row:
//
//     00 09 02 30 11 00 ...   set the address to 0x1130
//     14                      address + 0, line + 2, add a row (the line starts at 1)
//     4b                      address + 4, line + 1, add a row
//     76                      address + 7, line + 2, add a row
//     02 02                   address + 2
//     00 01 01                end the sequence
//
// A header comes before each program. It lists the folders and files, and gives three constants
// that say how to take a special opcode apart. With the usual opcode_base 13, line_range 14 and
// line_base -5, 0x4b - 13 is 62 = 4 * 14 + 6: the address grows by 4, and the line by 6 - 5.
//
// Versions 2 to 5 are read. Nothing here applies relocations or opens another section.
#pragma once

#include "lib/base/vector.h"
#include "lib/dwarf/forms.h"

// ---- The header

typedef struct LineFile { // or folder
    const char *name;
    uint64_t folder;
    Reader fields; // at all of them, as they are stored
} LineFile;

typedef VECTOR(LineFile) LineFiles;

typedef struct LineColumn {
    uint64_t content, form; // the first is a DW_LNCT_ value
} LineColumn;

// How a list is stored. Before DWARF 5 the columns were fixed, and only `offset` is set.
typedef struct LineLayout {
    VECTOR(LineColumn) columns;
    uint64_t offset, count;
} LineLayout;

typedef struct LineHeader {
    uint64_t offset, length, header_length;
    FormSizes sizes;
    unsigned segment_size, instruction_length, operations_per_instruction;
    unsigned starts_as_statement, line_range, opcode_base;
    int line_base;
    Reader argument_counts; // of the opcodes from 1 to below opcode_base
    // Before DWARF 5 both lists are counted from 1, and here start with an item that has no name.
    LineFiles folders, files;
    LineLayout folder_layout, file_layout;
    Reader program;
} LineHeader;

// Gives the text of a name, which may lie in another section; or NULL.
typedef const char *NameFinder(FormSizes sizes, const FormValue *name);

// Reads the next header, and moves past its program. After a failure the header holds as much as
// could be read, and is still to be freed.
bool line_header_read(LineHeader *header, Reader *section, NameFinder *find_name);
void line_header_free(LineHeader *header);

static inline bool has_known_version(const LineHeader *header) {
    return header->sizes.version >= OLDEST_VERSION && header->sizes.version <= NEWEST_VERSION;
}

// ---- The program

// The code from this address to that of the next row came from this line. The rows of a stretch of
// code are a sequence, whose last row only marks its end.
typedef struct LineRow {
    uint64_t address;
    uint32_t file, line, discriminator;
    bool ends_sequence;
} LineRow;

typedef VECTOR(LineRow) LineRows;

typedef enum LineOpcodeKind { LINE_SPECIAL, LINE_STANDARD, LINE_EXTENDED } LineOpcodeKind;

typedef struct LineInstruction {
    LineOpcodeKind kind;
    unsigned opcode; // special ones are counted from 0
    bool adds_row;
    uint64_t amount; // the operand; or, if it advances the address, by how many bytes
    int lines;       // that a special opcode advances by
    Reader operands; // of an extended or unknown opcode
} LineInstruction;

typedef struct LineMachine {
    const LineHeader *header;
    Reader program;
    LineInstruction last;
    LineRow row;   // the registers, as `last` left them
    unsigned view; // counts the rows at one address
    bool is_statement;
} LineMachine;

// The header must have been read without failure.
LineMachine line_machine_start(const LineHeader *header);

// Runs one instruction. False if there is none left.
bool line_machine_step(LineMachine *machine);

// Runs the whole program, and appends its rows. In optimised code most rows cover no bytes, since
// the next has the same address; those are left out.
void read_line_rows(LineRows *rows, const LineHeader *header);
