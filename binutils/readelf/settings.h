// What the command line asks for.
#pragma once

#include "binutils/common/dwarf/dump.h"
#include "lib/base/vector.h"

typedef enum DumpKind { DUMP_HEX, DUMP_RELOCATED, DUMP_STRINGS, DUMP_KIND_COUNT } DumpKind;

typedef struct DumpRequest {
    DumpKind kind;
    const char *section; // a name or a number
} DumpRequest;

typedef struct Settings {
    bool file_header, sections, section_details, groups, segments, dynamic, relocations, unwind;
    bool symbols, dynamic_symbols, histogram, versions, notes, archive_index, architecture;
    VECTOR(DumpRequest) dumps;
    DwarfRequest dwarf;

    bool wide, silent_truncation, demangle, decompress, uses_dynamic;
    unsigned size_base; // of symbols' sizes: 8, 10, 16, or 0 for whichever fits
    bool has_reports;   // other than the index
    bool names_files;
} Settings;
