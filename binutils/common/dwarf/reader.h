// The debugging sections of one file, and a cursor over one of them.
//
// A read past the end gives zero and marks the file as damaged. So a parser need not check each
// field: its loops ask `has_more`, and the damage is reported once, when the section is done.
#pragma once

#include "binutils/common/command/print.h"
#include "binutils/common/dwarf/dump.h"
#include "binutils/common/object/contents.h"
#include "lib/base/map.h"

#include <dwarf.h>
#include <inttypes.h>

typedef struct Limit {
    unsigned most;
    const char *things;
} Limit;

typedef struct DwarfFile {
    const Object *object;
    const DwarfRequest *request;
    Buffer *out;
    const char *origin; // the file's name, if headings should give it
    bool is_damaged;
    Limit passed;  // its `things` are set if the damage is only that there were too many
    bool is_split; // the section being printed is of the .dwo family
    SymbolTable symbols;
    const Section **relocations; // by the index of the section that they patch
    Contents *contents;          // by section index, loaded on first use
    Map by_name;
} DwarfFile;

typedef struct Reader {
    DwarfFile *file;
    const uint8_t *start; // of the section
    const uint8_t *at, *end;
} Reader;

void dwarf_file_open(DwarfFile *file, const Object *object, const DwarfRequest *request);
void dwarf_file_close(DwarfFile *file);

// The part of a section's name after ".debug_" or ".zdebug_", or NULL.
const char *short_section_name(const Section *section);

Reader reader_of(DwarfFile *file, Text text);

// Both give decompressed and relocated contents. `name` is such as "str", and a section that is
// missing reads as empty.
Reader section_reader(DwarfFile *file, const Section *section);
Reader named_reader(DwarfFile *file, const char *name);

// "Contents of the .debug_info section:", and the end of that line alone.
void put_section_heading(DwarfFile *file, const Section *section);
void end_section_heading(DwarfFile *file);

static inline bool has_more(const Reader *reader) {
    return reader->at < reader->end && !reader->file->is_damaged;
}

static inline uint64_t reader_offset(const Reader *reader) {
    return reader->at - reader->start;
}

// Both return false. The second is for a section that may be sound, but passes a limit of ours.
COLD bool reader_fail(Reader *reader);
COLD bool reader_exceed(Reader *reader, Limit limit);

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

// An address of so many bytes, with all its digits. The second puts a space after it.
void put_dwarf_digits(Buffer *out, uint64_t address, unsigned size);
void put_dwarf_address(Buffer *out, uint64_t address, unsigned size);

// As printf's %#x: zero has no 0x.
void put_alternate_hex(Buffer *out, uint64_t value);
