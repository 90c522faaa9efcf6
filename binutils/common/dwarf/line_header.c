#include "binutils/common/dwarf/line_header.h"

#include "binutils/common/dwarf/value_text.h"

enum { MOST_COLUMNS = 255, TITLE_WIDTH = 29 };

// The header is printed as it is read, so that a damaged one is shown as far as it goes.
typedef struct Parser {
    LineHeader *header;
    Reader reader;
    Buffer *out; // NULL if nothing is to be printed
} Parser;

typedef struct Columns {
    AttributeSpec specs[MOST_COLUMNS]; // the attribute is a DW_LNCT_ value
    unsigned count;
} Columns;

static PRINTF_LIKE(2) void show(const Parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (parser->out)
        put_format_list(parser->out, format, arguments);
    va_end(arguments);
}

// The name is printed last, wherever it is stored.
static void show_column_titles(const Parser *parser, const Columns *columns) {
    static const char *const titles[] = {[DW_LNCT_directory_index] = "\tDir",
                                         [DW_LNCT_timestamp] = "\tTime",
                                         [DW_LNCT_size] = "\tSize",
                                         [DW_LNCT_MD5] = "\tMD5\t\t\t"};
    show(parser, "  Entry");
    for (unsigned i = 0; i < columns->count; i++) {
        uint64_t content = columns->specs[i].attribute;
        if (content < COUNT_OF(titles) && titles[content])
            show(parser, "%s", titles[content]);
        else if (content != DW_LNCT_path)
            show(parser, "\t(Unknown format content type %" PRIu64 ")", content);
    }
    show(parser, "\tName\n");
}

static LineFile read_row(Parser *parser, const Columns *columns) {
    const Unit *unit = &parser->header->unit;
    LineFile file = {0};
    Value name = {0};
    for (unsigned i = 0; i < columns->count; i++) {
        Value value = read_value(unit, &parser->reader, &columns->specs[i]);
        if (columns->specs[i].attribute == DW_LNCT_path)
            name = value;
        else if (parser->out)
            put_value(unit, &value, '\t');
        if (columns->specs[i].attribute == DW_LNCT_directory_index)
            file.folder = value.number;
    }
    file.name = value_string(unit, &name);
    if (!file.name || parser->reader.at == name.block.at)
        reader_fail(&parser->reader);
    else if (parser->out)
        put_value(unit, &name, '\t');
    return file;
}

static void read_list(Parser *parser, LineFiles *list, const char *title) {
    Reader *reader = &parser->reader;
    Columns columns = {.count = read_fixed(reader, 1)};
    for (unsigned i = 0; i < columns.count; i++) {
        columns.specs[i].attribute = read_uleb(reader);
        columns.specs[i].form = read_uleb(reader);
    }
    uint64_t count = read_uleb(reader);
    if (!count) {
        show(parser, "\n The %s is empty.\n", title);
        return;
    }
    show(parser, "\n The %s (offset %#" PRIx64 ", lines %" PRIu64 ", columns %u):\n", title,
         reader_offset(reader), count, columns.count);
    show_column_titles(parser, &columns);
    for (uint64_t i = 0; i < count && !reader->file->is_damaged; i++) {
        show(parser, "  %" PRIu64, i);
        LineFile row = read_row(parser, &columns);
        show(parser, "\n");
        VECTOR_PUSH(*list, row);
    }
}

// Before DWARF 5 the columns were fixed, and an empty name ended the list.
static void read_old_list(Parser *parser, LineFiles *list, const char *title) {
    Reader *reader = &parser->reader;
    bool is_files = list == &parser->header->files;
    if (has_more(reader) && *reader->at)
        show(parser, "\n The %s (offset %#" PRIx64 "):\n%s", title, reader_offset(reader),
             is_files ? "  Entry\tDir\tTime\tSize\tName\n" : "");
    else
        show(parser, "\n The %s is empty.\n", title);
    VECTOR_PUSH(*list, (LineFile){0});
    for (const char *name; *(name = read_string(reader));) {
        LineFile row = {.name = name};
        show(parser, "  %zu\t", list->count);
        if (is_files) {
            row.folder = read_uleb(reader);
            uint64_t time = read_uleb(reader), size = read_uleb(reader);
            show(parser, "%" PRIu64 "\t%" PRIu64 "\t%" PRIu64 "\t", row.folder, time, size);
        }
        if (parser->out)
            put_name(parser->out, name);
        show(parser, "\n");
        VECTOR_PUSH(*list, row);
    }
}

static void show_field(const Parser *parser, const char *title, int64_t value) {
    show(parser, "  %-*s%" PRId64 "\n", TITLE_WIDTH, title, value);
}

static unsigned read_byte_field(Parser *parser, const char *title) {
    unsigned value = read_fixed(&parser->reader, 1);
    show_field(parser, title, value);
    return value;
}

static void read_constants(Parser *parser) {
    LineHeader *header = parser->header;
    header->instruction_length = read_byte_field(parser, "Minimum Instruction Length:");
    if (header->unit.version >= 4)
        read_byte_field(parser, "Maximum Ops per Instruction:");
    header->starts_as_statement = read_byte_field(parser, "Initial value of 'is_stmt':");
    header->line_base = read_fixed_signed(&parser->reader, 1);
    show_field(parser, "Line Base:", header->line_base);
    header->line_range = read_byte_field(parser, "Line Range:");
    header->opcode_base = read_byte_field(parser, "Opcode Base:");
    if (!header->line_range || !header->opcode_base)
        reader_fail(&parser->reader);
    header->argument_counts = parser->reader.at;
    show(parser, "\n Opcodes:\n");
    for (unsigned opcode = 1; opcode < header->opcode_base; opcode++) {
        unsigned count = read_fixed(&parser->reader, 1);
        show(parser, "  Opcode %u has %u arg%s\n", opcode, count, count == 1 ? "" : "s");
    }
}

static void read_lists(Parser *parser) {
    LineHeader *header = parser->header;
    if (header->unit.version >= 5) {
        read_list(parser, &header->folders, "Directory Table");
        read_list(parser, &header->files, "File Name Table");
    } else {
        read_old_list(parser, &header->folders, "Directory Table");
        read_old_list(parser, &header->files, "File Name Table");
    }
}

bool line_header_read(LineHeader *header, Reader *section, Buffer *out) {
    *header = (LineHeader){.unit = {.offset = reader_offset(section)}};
    Unit *unit = &header->unit;
    Parser parser = {header, read_table(section, &unit->offset_size), out};
    Reader *reader = &parser.reader;
    size_t length = reader->end - reader->at;
    unit->version = read_fixed(reader, 2);
    if (unit->version < OLDEST_VERSION || unit->version > NEWEST_VERSION)
        return reader_fail(section);
    show(&parser, "  %-*s%#" PRIx64 "\n", TITLE_WIDTH, "Offset:", unit->offset);
    show_field(&parser, "Length:", length);
    show_field(&parser, "DWARF Version:", unit->version);
    if (unit->version >= 5) {
        unit->address_size = read_byte_field(&parser, "Address size (bytes):");
        read_byte_field(&parser, "Segment selector (bytes):");
    }
    Reader rest = read_part(reader, read_fixed(reader, unit->offset_size));
    header->program = *reader;
    *reader = rest;
    show_field(&parser, "Prologue Length:", rest.end - rest.at);
    read_constants(&parser);
    read_lists(&parser);
    return !section->file->is_damaged;
}

void line_header_free(LineHeader *header) {
    VECTOR_FREE(header->folders);
    VECTOR_FREE(header->files);
}
