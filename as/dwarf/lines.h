// The line table, which tells a debugger the source line of each instruction. Its rows come from
// the .loc directives that a compiler writes or, with -g, from the assembly text itself.
#pragma once

#include "as/object/section.h"

typedef enum RowFlags {
    ROW_IS_STATEMENT = 1,
    ROW_BEGINS_BLOCK = 2,
    ROW_ENDS_PROLOGUE = 4,
    ROW_BEGINS_EPILOGUE = 8,
    ROW_RESETS_VIEW = 16,
} RowFlags;

typedef struct LineRow {
    Fragment *fragment;
    Symbol *view; // is given the number of earlier rows at the same address
    uint32_t offset;
    uint32_t order; // among those of its section, as written
    uint32_t line, column, discriminator;
    uint16_t file;
    uint8_t flags, isa;
} LineRow;

typedef struct LineFile {
    const char *folder, *name; // the name is NULL for a number that is not in use
    bool has_checksum;
    uint64_t checksum[2]; // MD5: the low half, then the high
} LineFile;

typedef VECTOR(Section *) CodeSections;

typedef struct Lines {
    VECTOR(LineFile) files;
    CodeSections code;   // the sections that have rows, in the order of their first
    Map numbers_by_name; // for -g
    int version;
    bool describes_source; // every instruction gets a row for its own line
    bool has_pending;      // `latest` is waiting for an instruction
    bool has_views;
    LineRow latest;
} Lines;

void lines_start(Assembler *as);

// Gives a file its number. Returns false if that belongs to another.
bool lines_set_file(Assembler *as, uint16_t number, LineFile file);

// Adds `latest` to the table, at the current position.
void lines_add_row(Assembler *as);

static inline bool lines_await_instruction(const Lines *lines) {
    return lines->has_pending | lines->describes_source;
}

void lines_note_instruction(Assembler *as);

// Writes .debug_line, and .debug_info too if the source has none of its own.
void lines_generate(Assembler *as);
void unit_generate(Assembler *as, const Section *line_table);

// A path as --debug-prefix-map has it, and the current folder likewise.
const char *debug_path(const Assembler *as, const char *path);
const char *debug_current_folder(const Assembler *as);

static inline uint64_t row_address(const LineRow *row) {
    return row->fragment->address + row->offset;
}
