// readelf shows an ELF file as it is, table by table. Each report has a file of its own, and all
// share the Subject: the file being shown.
#pragma once

#include "binutils/common/command/print.h"
#include "binutils/common/dwarf/dump.h"
#include "binutils/common/files/input.h"
#include "binutils/common/object/dynamic.h"
#include "binutils/common/object/symbols.h"

#include <inttypes.h>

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

typedef struct Subject {
    const Settings *settings;
    Buffer *out;
    const Object *object;
    int address_digits;
    GElf_Phdr *segments;
    size_t segment_count;
    DynamicEntries dynamic;
    uint64_t dynamic_offset;
    Text dynamic_strings;
    SymbolTable symbols; // the last that was asked for
} Subject;

void subject_open(Subject *subject, const Settings *settings, const Object *object);
void subject_close(Subject *subject);

// Damage is reported once, and gives an empty table. `section` may be NULL.
const SymbolTable *subject_symbols(Subject *subject, const Section *section);

// The value of the dynamic section's entry, or 0.
uint64_t dynamic_value(const Subject *subject, int64_t tag);

// The file's bytes from an address to the end of its segment; none if no segment holds it.
Text bytes_at_address(const Subject *subject, uint64_t address);

// The bytes of a segment. If they are not all in the file that is reported, and there are none.
Text segment_bytes(const Subject *subject, const GElf_Phdr *segment);

// Tables found as the dynamic linker finds them, without the section headers. `size` is cut to what
// the segment holds. Damage is reported.
Elf_Data *data_at_address(const Subject *subject, uint64_t address, uint64_t size, Elf_Type type);
void load_dynamic_symbols(const Subject *subject, SymbolTable *table);

// How many dynamic symbols there are, going by the hash tables.
size_t count_hashed_symbols(const Subject *subject);

// The reports, in the order in which they appear.
void print_archive_index(const Input *input);
void print_file_header(const Subject *subject);
void print_section_headers(const Subject *subject);
void print_groups(Subject *subject);
void print_segments(const Subject *subject);
void print_dynamic_section(const Subject *subject);
void print_relocations(Subject *subject);
void print_unwind(const Subject *subject);
void print_symbols(Subject *subject);
void print_histograms(const Subject *subject);
void print_versions(Subject *subject);
void print_dumps(Subject *subject);
void print_notes(Subject *subject);
void print_architecture(const Subject *subject);
