// readelf shows an ELF file as it is, table by table. Each report has a file of its own, and all
// share the Subject: the file being shown.
#pragma once

#include "binutils/common/command/print.h"
#include "binutils/common/object/dynamic.h"
#include "binutils/common/object/symbols.h"
#include "binutils/readelf/settings.h"

#include <inttypes.h>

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

// A table found as the dynamic linker finds it, without the section headers. `size` is cut to what
// the segment holds. Damage is reported.
Elf_Data *data_at_address(const Subject *subject, uint64_t address, uint64_t size, Elf_Type type);
