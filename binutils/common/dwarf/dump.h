// Prints DWARF debugging information as it is encoded, for readelf -w and objdump -W. libdw answers
// questions about a program; these reports show the bytes, so they do their own reading.
#pragma once

#include "binutils/common/object/object.h"

typedef enum DwarfReport {
    DWARF_INFO = 1 << 0,
    DWARF_ABBREVIATIONS = 1 << 1,
    DWARF_RAW_LINES = 1 << 2,
    DWARF_DECODED_LINES = 1 << 3,
    DWARF_FRAMES = 1 << 4,
    DWARF_FRAME_TABLES = 1 << 5,
    DWARF_ADDRESS_RANGES = 1 << 6,
    DWARF_RANGES = 1 << 7,
    DWARF_LOCATIONS = 1 << 8,
    DWARF_STRINGS = 1 << 9,
    DWARF_STRING_OFFSETS = 1 << 10,
    DWARF_ADDRESSES = 1 << 11,
    DWARF_MACROS = 1 << 12,
    DWARF_PUBLIC_NAMES = 1 << 13,
    DWARF_PUBLIC_TYPES = 1 << 14,
    DWARF_LINKS = 1 << 15,
    DWARF_THE_REST = 1 << 16, // the sections that only a request for everything shows
} DwarfReport;

typedef struct DwarfRequest {
    unsigned reports;
    bool wide;
    bool is_verbose;    // readelf tells of empty sections and of the files that it finds
    bool ignores_links; // to a separate file of debugging information
    bool has_depth_limit;
    uint64_t depth_limit, start_offset;
} DwarfRequest;

// They take "iL" and "info,decodedline", or NULL for everything. What is unknown ends the program.
void dwarf_request_letters(DwarfRequest *request, const char *letters);
void dwarf_request_names(DwarfRequest *request, const char *names);

void dwarf_dump(const Object *object, const DwarfRequest *request);
