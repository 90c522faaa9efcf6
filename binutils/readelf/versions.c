// The report -V: the versions that a file defines and needs, and the one that each symbol has.
#include "binutils/readelf/columns.h"
#include "binutils/readelf/reports.h"

enum { NUMBERS_PER_LINE = 4, CELL_WIDTH = 18 };

static void print_heading(const Subject *subject, const Section *section, const char *kind,
                          uint64_t count) {
    Buffer *out = subject->out;
    const Section *link = object_section(subject->object, section->header.sh_link);
    put_format(out, "\nVersion %s section '", kind);
    put_section_name(out, section->name);
    put_string(out, "' contains ");
    put_entry_count(out, count);
    put_format(out, ":\n Addr: 0x%016" PRIx64 "  Offset: 0x%08" PRIx64 "  Link: %u (",
               section->header.sh_addr, section->header.sh_offset, section->header.sh_link);
    put_section_name(out, link ? link->name : "");
    put_string(out, ")\n");
}

static void put_flags(Buffer *out, unsigned flags) {
    put_string(out, flags ? "  Flags: " : "  Flags: none");
    unsigned others = put_bit_names(out, flags, "BASE|WEAK|INFO|", " | ");
    if (others)
        put_string(out, others == flags ? "<unknown>" : " | <unknown>");
}

static void print_definition(Buffer *out, const VersionRecord *record, unsigned position) {
    if (record->is_child) {
        put_format(out, "Parent %u: ", position);
    } else {
        put_format(out, "Rev: %u", record->revision);
        put_flags(out, record->flags);
        put_format(out, "  Index: %u  Cnt: %u  Name: ", record->number, record->count);
    }
    put_name(out, record->name);
}

static void print_need(Buffer *out, const VersionRecord *record) {
    if (record->is_child) {
        put_string(out, "  Name: ");
        put_name(out, record->name);
        put_flags(out, record->flags);
        put_format(out, "  Version: %u", record->number);
    } else {
        put_format(out, "Version: %u  File: ", record->revision);
        put_name(out, record->name);
        put_format(out, "  Cnt: %u", record->count);
    }
}

static void print_records(const Subject *subject, const Section *section) {
    bool defines = section->header.sh_type == SHT_GNU_verdef;
    print_heading(subject, section, defines ? "definition" : "needs", section->header.sh_info);
    VersionRecords records;
    version_records_load(&records, subject->object, section);
    for (size_t i = 0, position = 0; i < records.count; i++) {
        const VersionRecord *record = &records.items[i];
        position = record->is_child ? position + 1 : 0;
        put_format(subject->out, "  %#06" PRIx64 ": ", record->offset);
        if (defines)
            print_definition(subject->out, record, position);
        else
            print_need(subject->out, record);
        put_char(subject->out, '\n');
    }
    VECTOR_FREE(records);
}

static void put_number(Buffer *out, const SymbolTable *table, size_t index) {
    unsigned number = table->version_numbers[index];
    const Version *version = symbol_version(table, index);
    put_format(out, "%4x%c", number & ~VERSION_HIDDEN, number & VERSION_HIDDEN ? 'h' : ' ');
    if (number <= VER_NDX_GLOBAL) {
        put_string(out, number ? "(*global*)   " : "(*local*)    ");
    } else if (version && !version->is_base) {
        put_char(out, '(');
        put_name(out, version->name);
        put_left(out, ")", abs(CELL_WIDTH - 6 - (int)strlen(version->name)));
    } else {
        put_left(out, "", CELL_WIDTH - 5);
    }
}

static void print_numbers(Subject *subject, const Section *section) {
    const SymbolTable *table =
        subject_symbols(subject, object_section(subject->object, section->header.sh_link));
    print_heading(subject, section, "symbols", section->header.sh_size / sizeof(GElf_Versym));
    for (size_t i = 0; table->version_numbers && i < table->count; i++) {
        if (i % NUMBERS_PER_LINE == 0)
            put_format(subject->out, "  %03zx:", i);
        put_number(subject->out, table, i);
        if ((i + 1) % NUMBERS_PER_LINE == 0 || i + 1 == table->count)
            put_char(subject->out, '\n');
    }
}

void print_versions(Subject *subject) {
    bool has_any = false;
    for (size_t i = 1; i < subject->object->section_count; i++) {
        const Section *section = &subject->object->sections[i];
        uint32_t type = section->header.sh_type;
        if (type == SHT_GNU_versym)
            print_numbers(subject, section);
        else if (type == SHT_GNU_verdef || type == SHT_GNU_verneed)
            print_records(subject, section);
        has_any |= type == SHT_GNU_versym || type == SHT_GNU_verdef || type == SHT_GNU_verneed;
    }
    if (!has_any)
        put_string(subject->out, "\nNo version information found in this file.\n");
}
