// Macros, for -g3. The preprocessor has left each #define and #undef in the text (-dD), and its
// line markers tell where each header begins and ends. The section is the same story in order:
//
//     # 1 "<command-line>"              define, line 0, "DEBUG 1"
//     #define DEBUG 1                   start file 1
//     # 3 "main.c"                        start file 2, from line 3
//     # 1 "seats.h" 1                       define, line 1, "SEATS 31"
//     #define SEATS 31                    end file
//     # 4 "main.c" 2                    end file
//
// Version 4 of DWARF has the same form as an extension of GNU's.
#include "cc1/debug/writer.h"

typedef struct MacroWriter {
    Dwarf *dwarf;
    Buffer *out;
    const LineMap *map;
    unsigned open_files; // the main file counts, once it has begun
} MacroWriter;

// Such as <built-in> and <command-line>.
static bool is_made_up(const LineMarker *marker) {
    return !marker->entry && marker->file[0] == '<' && !string_equal(marker->file, "<stdin>");
}

static void start_file(MacroWriter *writer, uint32_t from_line, const char *file) {
    put_char(writer->out, DW_MACRO_start_file);
    put_uleb128(writer->out, from_line);
    put_uleb128(writer->out, file_number(writer->dwarf, file));
    writer->open_files++;
}

static void start_main_file(MacroWriter *writer) {
    if (!writer->open_files)
        start_file(writer, 0, writer->map->markers.items[0].file);
}

static void end_file(MacroWriter *writer) {
    put_char(writer->out, DW_MACRO_end_file);
    writer->open_files--;
}

static void follow_marker(MacroWriter *writer, uint32_t index) {
    const LineMarker *marker = &writer->map->markers.items[index], *before = marker - 1;
    if (marker->entry == index) {
        start_main_file(writer);
        start_file(writer, is_made_up(before) ? 0 : marker_line(before, marker->first_index - 1),
                   marker->file);
    } else if (marker->entry != before->entry && writer->open_files > 1) {
        end_file(writer);
    }
}

// A definition is the name, any parameters, one space, and the body.
static void take_directive(MacroWriter *writer, Text line, const LineMarker *marker, size_t index) {
    bool defines = starts_with(line.bytes, "#define ");
    if ((!defines && !starts_with(line.bytes, "#undef ")) || memchr(line.bytes, 0, line.length))
        return;
    size_t word = strlen(defines ? "#define " : "#undef ");
    Text rest = {line.bytes + word, line.length - word};
    if (!is_made_up(marker))
        start_main_file(writer);
    put_char(writer->out, defines ? DW_MACRO_define : DW_MACRO_undef);
    put_uleb128(writer->out, is_made_up(marker) ? 0 : marker_line(marker, index));
    put_text(writer->out, rest);
    if (defines && !memchr(rest.bytes, ' ', rest.length))
        put_char(writer->out, ' ');
    put_char(writer->out, 0);
}

void write_macros(Dwarf *dwarf, DebugSection *section) {
    enum { HAS_LINE_TABLE = 2 };
    Text text;
    const LineMap *map = origin_line_map(dwarf->origins, &text);
    MacroWriter writer = {dwarf, &section->bytes, map, 0};
    put_little_endian(writer.out, options.dwarf_version, 2);
    put_char(writer.out, HAS_LINE_TABLE);
    put_section_start(dwarf, section, "line");
    uint32_t marker = 0;
    for (size_t i = 0; i < map->starts.count; i++) {
        if (marker + 1 < map->markers.count && map->markers.items[marker + 1].first_index == i)
            follow_marker(&writer, ++marker);
        Text line = line_at_index(text, &map->starts, i);
        if (line.length && line.bytes[0] == '#')
            take_directive(&writer, line, &map->markers.items[marker], i);
    }
    start_main_file(&writer);
    while (writer.open_files)
        end_file(&writer);
    put_char(writer.out, 0);
}
