// The reports of the simple debugging sections: indexes, strings, addresses and links.
#include "binutils/common/command/hex_dump.h"
#include "binutils/common/dwarf/sections.h"
#include "binutils/common/dwarf/units.h"

static void print_address_range_table(Reader table, uint64_t start, unsigned offset_size) {
    Buffer *out = file_of(&table)->out;
    size_t length = table.end - table.at;
    unsigned version = read_fixed(&table, 2);
    uint64_t unit = read_fixed(&table, offset_size);
    unsigned size = read_fixed(&table, 1), segment_size = read_fixed(&table, 1);
    put_format(out, "  %-26s%zu\n  %-26s%u\n  %-26s%#" PRIx64 "\n  %-26s%u\n  %-26s%u\n",
               "Length:", length, "Version:", version, "Offset into .debug_info:", unit,
               "Pointer Size:", size, "Segment Size:", segment_size);
    if (!is_power_of_two(size)) {
        reader_fail(&table);
        return;
    }
    put_format(out, "\n    %-*s Length\n", size > 4 ? 18 : 10, "Address");
    uint64_t used = reader_offset(&table) - start;
    read_part(&table, align_up(used, 2 * size) - used);
    while (has_more(&table)) {
        put_string(out, "    ");
        put_dwarf_address(out, read_fixed(&table, size), size);
        put_dwarf_digits(out, read_fixed(&table, size), size);
        put_char(out, '\n');
    }
}

void print_address_ranges(Reader reader, const Section *section) {
    put_section_heading(file_of(&reader), section);
    while (has_more(&reader)) {
        uint64_t start = reader_offset(&reader);
        unsigned offset_size;
        Reader table = read_table(&reader, &offset_size);
        print_address_range_table(table, start, offset_size);
    }
    put_char(file_of(&reader)->out, '\n');
}

// GNU's variant adds a byte to each name, for gdb's index.
static void put_name_kind(Buffer *out, unsigned byte) {
    static const char *const kinds[] = {"no info", "type",    "variable", "function",
                                        "other",   "unused5", "unused6",  "unused7"};
    put_format(out, "  %s,%-10s  ", byte >> 7 ? "s" : "g", kinds[byte >> 4 & 7]);
}

void print_public_names(Reader reader, const Section *section) {
    Buffer *out = file_of(&reader)->out;
    bool has_kinds = strstr(section->name, "_gnu_");
    put_section_heading(file_of(&reader), section);
    while (has_more(&reader)) {
        unsigned offset_size;
        Reader table = read_table(&reader, &offset_size);
        put_format(out, "  %-37s%td\n", "Length:", table.end - table.at);
        put_format(out, "  %-37s%" PRIu64 "\n", "Version:", read_fixed(&table, 2));
        put_format(out, "  Offset into .debug_info section:     %#" PRIx64 "\n",
                   read_fixed(&table, offset_size));
        put_format(out, "  Size of area in .debug_info section: %" PRIu64 "\n",
                   read_fixed(&table, offset_size));
        put_string(out, has_kinds ? "\n    Offset  Kind          Name\n" : "\n    Offset\tName\n");
        for (uint64_t offset; has_more(&table) && (offset = read_fixed(&table, offset_size));) {
            put_format(out, "    %-6" PRIx64 "%s", offset, has_kinds ? "" : "\t");
            if (has_kinds)
                put_name_kind(out, read_fixed(&table, 1));
            put_name(out, read_string(&table));
            put_char(out, '\n');
        }
    }
    put_char(out, '\n');
}

void print_debug_strings(Reader reader, const Section *section) {
    put_section_heading(file_of(&reader), section);
    put_hex_dump(file_of(&reader)->out, (Text){(const char *)reader.at, reader.end - reader.at},
                 section->header.sh_addr);
    put_char(file_of(&reader)->out, '\n');
}

void print_string_offsets(Reader reader, const Section *section) {
    Buffer *out = file_of(&reader)->out;
    put_section_heading(file_of(&reader), section);
    while (has_more(&reader)) {
        unsigned size;
        Reader table = read_table(&reader, &size);
        put_format(out, "    Length: %#tx\n", table.end - table.at);
        put_format(out, "    Version: %#" PRIx64 "\n       Index   Offset [String]\n",
                   read_fixed(&table, 2));
        read_fixed(&table, 2); // padding
        for (size_t i = 0; has_more(&table); i++) {
            uint64_t offset = read_fixed(&table, size);
            Reader string = reader_at(named_reader(file_of(&reader), "str"), offset);
            put_format(out, "    %8zu ", i);
            put_dwarf_address(out, offset, size);
            put_char(out, ' ');
            put_name(out, read_string(&string));
            put_char(out, '\n');
        }
    }
}

static void print_addresses_of_unit(Reader whole, const Unit *unit) {
    Buffer *out = file_of(&whole)->out;
    Reader table = reader_at(whole, unit->addresses_base);
    if (unit->version >= 5) { // the base is just after the table's header
        unsigned offset_size;
        Reader header = reader_at(whole, unit->addresses_base - 2 * unit->offset_size);
        const uint8_t *end = read_table(&header, &offset_size).end;
        table.end = MAX(end, table.at);
    }
    put_format(out, "  For compilation unit at offset %#" PRIx64 ":\n\tIndex\tAddress\n",
               unit->offset);
    for (size_t i = 0; has_more(&table); i++) {
        put_format(out, "\t%zu:\t", i);
        put_dwarf_digits(out, read_fixed(&table, unit->address_size), unit->address_size);
        put_char(out, '\n');
    }
}

void print_address_table(Reader reader, const Section *section) {
    Reader units = named_reader(file_of(&reader), "info");
    put_section_heading(file_of(&reader), section);
    for (Unit unit = {0}; unit_next(&unit, &units, false);)
        if (unit.addresses_base || (unit.version < 5 && !unit.offset))
            print_addresses_of_unit(reader, &unit);
    put_char(file_of(&reader)->out, '\n');
}

void print_debug_link(Reader reader, const Section *section) {
    Buffer *out = file_of(&reader)->out;
    put_section_heading(file_of(&reader), section);
    put_string(out, "  Separate debug info file: ");
    put_name(out, read_string(&reader));
    if (string_equal(section->name, ".gnu_debuglink")) {
        reader = reader_at(reader, align_up(reader_offset(&reader), 4));
        put_format(out, "\n  CRC value: %#" PRIx64, read_fixed(&reader, 4));
    } else {
        put_format(out, "\n  Build-ID (%#tx bytes):\n", reader.end - reader.at);
        while (has_more(&reader))
            put_format(out, " %02x", (unsigned)read_fixed(&reader, 1));
    }
    put_string(out, "\n\n");
}
