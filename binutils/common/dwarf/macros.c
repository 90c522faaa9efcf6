// The reports of the macros that a program was compiled with, which -g3 records.
#include "binutils/common/dwarf/sections.h"
#include "binutils/common/dwarf/values.h"
#include "lib/dwarf/lines.h"

enum { HAS_LONG_OFFSETS = 1, HAS_LINE_OFFSET = 2, HAS_OPCODE_TABLE = 4 };

static void end_with_name(Buffer *out, const char *name) {
    put_name(out, name);
    put_char(out, '\n');
}

static void print_definition(const Unit *unit, Reader *reader, const char *name, uint64_t form) {
    uint64_t line = read_uleb(reader);
    FormValue text = read_value(unit, reader, &(AttributeSpec){.form = form});
    put_format(file_of(reader)->out, " %s - lineno : %" PRIu64 " macro : ", name, line);
    end_with_name(file_of(reader)->out, value_string(unit, &text));
}

// GNU's readelf names the file only from a line table older than DWARF 5.
static void print_start_of_file(Reader *reader, const char *name, const LineHeader *lines) {
    Buffer *out = file_of(reader)->out;
    uint64_t line = read_uleb(reader), index = read_uleb(reader);
    put_format(out, " %s - lineno: %" PRIu64 " filenum: %" PRIu64, name, line, index);
    if (lines->sizes.version < 5 && index && index < lines->files.count) {
        const LineFile *file = &lines->files.items[index];
        put_string(out, " filename: ");
        if (file->folder && file->folder < lines->folders.count) {
            put_name(out, lines->folders.items[file->folder].name);
            put_char(out, '/');
        }
        put_name(out, file->name);
    }
    put_char(out, '\n');
}

static void print_macro(const Unit *unit, Reader *reader, unsigned code, const LineHeader *lines) {
    Buffer *out = file_of(reader)->out;
    switch (code) {
    case DW_MACRO_define: print_definition(unit, reader, "DW_MACRO_define", DW_FORM_string); break;
    case DW_MACRO_undef: print_definition(unit, reader, "DW_MACRO_undef", DW_FORM_string); break;
    case DW_MACRO_define_strp:
        print_definition(unit, reader, "DW_MACRO_define_strp", DW_FORM_strp);
        break;
    case DW_MACRO_undef_strp:
        print_definition(unit, reader, "DW_MACRO_undef_strp", DW_FORM_strp);
        break;
    case DW_MACRO_define_strx:
        print_definition(unit, reader, "DW_MACRO_define_strx", DW_FORM_strx);
        break;
    case DW_MACRO_undef_strx:
        print_definition(unit, reader, "DW_MACRO_undef_strx", DW_FORM_strx);
        break;
    case DW_MACRO_start_file: print_start_of_file(reader, "DW_MACRO_start_file", lines); break;
    case DW_MACRO_end_file: put_string(out, " DW_MACRO_end_file\n"); break;
    case DW_MACRO_import:
        put_format(out, " DW_MACRO_import - offset : %#" PRIx64 "\n",
                   read_fixed(reader, unit->offset_size));
        break;
    default: reader_fail(reader); break;
    }
}

static void print_macro_list(Reader *reader) {
    Buffer *out = file_of(reader)->out;
    uint64_t offset = reader_offset(reader);
    Unit unit = {.version = read_fixed(reader, 2)};
    unsigned flags = read_fixed(reader, 1);
    unit.offset_size = flags & HAS_LONG_OFFSETS ? 8 : 4;
    unit.strings_base = 2 * unit.offset_size;
    put_format(out, "  %-29s%#" PRIx64 "\n  %-29s%u\n  %-29s%u\n", "Offset:", offset,
               "Version:", unit.version, "Offset size:", unit.offset_size);
    LineHeader lines = {0};
    if (flags & HAS_LINE_OFFSET) {
        offset = read_fixed(reader, unit.offset_size);
        put_format(out, "  %-29s%#" PRIx64 "\n", "Offset into .debug_line:", offset);
        Reader table = named_reader(file_of(reader), "line");
        if (has_more(&table)) { // a .dwo file may leave that to its object
            table = reader_at(table, offset);
            line_header_read(&lines, &table, find_line_name);
        }
    }
    if (flags & HAS_OPCODE_TABLE)
        reader_fail(reader);
    put_char(out, '\n');
    for (unsigned code; has_more(reader) && (code = read_fixed(reader, 1));)
        print_macro(&unit, reader, code, &lines);
    put_char(out, '\n');
    line_header_free(&lines);
}

void print_macros(Reader reader, const Section *section) {
    put_section_heading(file_of(&reader), section);
    while (has_more(&reader))
        print_macro_list(&reader);
}

void print_old_macros(Reader reader, const Section *section) {
    const Unit unit = {0};
    put_section_heading(file_of(&reader), section);
    while (has_more(&reader)) {
        unsigned code = read_fixed(&reader, 1);
        if (code == DW_MACINFO_define || code == DW_MACINFO_undef)
            print_definition(&unit, &reader,
                             code == DW_MACINFO_define ? "DW_MACINFO_define" : "DW_MACINFO_undef",
                             DW_FORM_string);
        else if (code == DW_MACINFO_start_file)
            print_start_of_file(&reader, "DW_MACINFO_start_file", &(LineHeader){0});
        else if (code == DW_MACINFO_end_file)
            put_string(file_of(&reader)->out, " DW_MACINFO_end_file\n");
        else if (code)
            reader_fail(&reader);
    }
}
