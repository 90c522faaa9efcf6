// The debugging sections of one file, each loaded when it is first read, and where reports go.
#pragma once

#include "binutils/common/command/print.h"
#include "binutils/common/dwarf/dump.h"
#include "binutils/common/object/contents.h"
#include "lib/base/map.h"
#include "lib/dwarf/reader.h"

#include <inttypes.h>

typedef struct Limit {
    unsigned most;
    const char *things;
} Limit;

typedef struct DwarfFile {
    DwarfInput input; // first, so that a reader leads back to its file
    const Object *object;
    const DwarfRequest *request;
    Buffer *out;
    const char *origin; // the file's name, if headings should give it
    Limit passed;       // its `things` are set if the damage is only that there were too many
    bool is_split;      // the section being printed is of the .dwo family
    bool is_relocated;  // the sections' relocations have been applied already
    SymbolTable symbols;
    const Section **relocations; // by the index of the section that they patch
    Contents *contents;          // by section index, loaded on first use
    Map by_name;
} DwarfFile;

static inline DwarfFile *file_of(const Reader *reader) {
    return (DwarfFile *)reader->input;
}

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

// As reader_fail, for a section that may be sound, but passes a limit of ours.
COLD bool reader_exceed(Reader *reader, Limit limit);

// An address of so many bytes, with all its digits. The second puts a space after it.
void put_dwarf_digits(Buffer *out, uint64_t address, unsigned size);
void put_dwarf_address(Buffer *out, uint64_t address, unsigned size);

// As printf's %#x: zero has no 0x.
void put_alternate_hex(Buffer *out, uint64_t value);
