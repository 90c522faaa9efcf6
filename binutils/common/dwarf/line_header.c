#include "binutils/common/dwarf/line_header.h"

enum { MOST_COLUMNS = 255 };

typedef struct Columns {
    AttributeSpec specs[MOST_COLUMNS]; // the attribute is a DW_LNCT_ value
    unsigned count;
} Columns;

// The name is printed last, wherever it is stored.
static void print_column_titles(Buffer *out, const Columns *columns) {
    static const char *const titles[] = {[DW_LNCT_directory_index] = "\tDir",
                                         [DW_LNCT_timestamp] = "\tTime",
                                         [DW_LNCT_size] = "\tSize",
                                         [DW_LNCT_MD5] = "\tMD5\t\t\t"};
    put_string(out, "  Entry");
    for (unsigned i = 0; i < columns->count; i++) {
        uint64_t content = columns->specs[i].attribute;
        if (content < COUNT_OF(titles) && titles[content])
            put_string(out, titles[content]);
        else if (content != DW_LNCT_path)
            put_format(out, "\t(Unknown format content type %" PRIu64 ")", content);
    }
    put_string(out, "\tName\n");
}

static LineFile read_row(const Unit *unit, Reader *reader, const Columns *columns, bool prints) {
    LineFile file = {0};
    Value name = {0};
    for (unsigned i = 0; i < columns->count; i++) {
        Value value = read_value(unit, reader, &columns->specs[i]);
        if (columns->specs[i].attribute == DW_LNCT_path)
            name = value;
        else if (prints)
            put_value(unit, &value, '\t');
        if (columns->specs[i].attribute == DW_LNCT_directory_index)
            file.folder = value.number;
    }
    file.name = value_string(unit, &name);
    if (!file.name || reader->at == name.block.at)
        reader_fail(reader);
    else if (prints)
        put_value(unit, &name, '\t');
    return file;
}

static void read_list(LineHeader *header, Reader *reader, bool is_files, bool prints) {
    Buffer *out = reader->file->out;
    const char *title = is_files ? "File Name Table" : "Directory Table";
    LineFiles *list = is_files ? &header->files : &header->folders;
    Columns columns = {.count = read_fixed(reader, 1)};
    for (unsigned i = 0; i < columns.count; i++) {
        columns.specs[i].attribute = read_uleb(reader);
        columns.specs[i].form = read_uleb(reader);
    }
    uint64_t count = read_uleb(reader);
    if (prints && !count) {
        put_format(out, "\n The %s is empty.\n", title);
    } else if (prints) {
        put_format(out, "\n The %s (offset %#" PRIx64 ", lines %" PRIu64 ", columns %u):\n", title,
                   reader_offset(reader), count, columns.count);
        print_column_titles(out, &columns);
    }
    for (uint64_t i = 0; i < count && !reader->file->is_damaged; i++) {
        if (prints)
            put_format(out, "  %" PRIu64, i);
        LineFile row = read_row(&header->unit, reader, &columns, prints);
        put_string(out, prints ? "\n" : "");
        VECTOR_PUSH(*list, row);
    }
}

// Before DWARF 5 the columns were fixed, and an empty name ended the list.
static void read_old_list(LineHeader *header, Reader *reader, bool is_files, bool prints) {
    Buffer *out = reader->file->out;
    const char *title = is_files ? "File Name Table" : "Directory Table";
    LineFiles *list = is_files ? &header->files : &header->folders;
    if (prints && has_more(reader) && *reader->at)
        put_format(out, "\n The %s (offset %#" PRIx64 "):\n%s", title, reader_offset(reader),
                   is_files ? "  Entry\tDir\tTime\tSize\tName\n" : "");
    else if (prints)
        put_format(out, "\n The %s is empty.\n", title);
    VECTOR_PUSH(*list, (LineFile){0});
    for (LineFile row = {0}; *(row.name = read_string(reader));) {
        if (prints)
            put_format(out, "  %zu\t", list->count);
        for (int column = 0; is_files && column < 3; column++) {
            uint64_t number = read_uleb(reader);
            row.folder = column ? row.folder : number;
            if (prints)
                put_format(out, "%" PRIu64 "\t", number);
        }
        if (prints) {
            put_name(out, row.name);
            put_char(out, '\n');
        }
        VECTOR_PUSH(*list, row);
    }
}

// Reads a byte of the header, and prints it under a title.
static int read_constant(Reader *reader, const char *title, bool is_signed, bool prints) {
    int value = is_signed ? read_fixed_signed(reader, 1) : (int64_t)read_fixed(reader, 1);
    if (prints)
        put_format(reader->file->out, "  %-29s%d\n", title, value);
    return value;
}

static void read_constants(LineHeader *header, Reader *reader, bool prints) {
    Buffer *out = reader->file->out;
    header->instruction_length =
        read_constant(reader, "Minimum Instruction Length:", false, prints);
    if (header->unit.version >= 4)
        read_constant(reader, "Maximum Ops per Instruction:", false, prints);
    header->starts_as_statement =
        read_constant(reader, "Initial value of 'is_stmt':", false, prints);
    header->line_base = read_constant(reader, "Line Base:", true, prints);
    header->line_range = read_constant(reader, "Line Range:", false, prints);
    header->opcode_base = read_constant(reader, "Opcode Base:", false, prints);
    if (!header->line_range || !header->opcode_base)
        reader_fail(reader);
    header->argument_counts = reader->at;
    put_string(out, prints ? "\n Opcodes:\n" : "");
    for (unsigned opcode = 1; opcode < header->opcode_base; opcode++) {
        unsigned count = read_fixed(reader, 1);
        if (prints)
            put_format(out, "  Opcode %u has %u arg%s\n", opcode, count, count == 1 ? "" : "s");
    }
}

bool line_header_read(LineHeader *header, Reader *section, bool prints) {
    *header = (LineHeader){.unit = {.offset = reader_offset(section)}};
    Unit *unit = &header->unit;
    Reader reader = read_table(section, &unit->offset_size);
    size_t length = reader.end - reader.at;
    unit->version = read_fixed(&reader, 2);
    if (unit->version < 2 || unit->version > 5)
        return reader_fail(section);
    if (prints)
        put_format(reader.file->out, "  %-29s%#" PRIx64 "\n  %-29s%zu\n  %-29s%u\n",
                   "Offset:", unit->offset, "Length:", length, "DWARF Version:", unit->version);
    if (unit->version >= 5) {
        unit->address_size = read_constant(&reader, "Address size (bytes):", false, prints);
        read_constant(&reader, "Segment selector (bytes):", false, prints);
    }
    Reader rest = read_part(&reader, read_fixed(&reader, unit->offset_size));
    header->program = reader;
    if (prints)
        put_format(reader.file->out, "  %-29s%td\n", "Prologue Length:", rest.end - rest.at);
    read_constants(header, &rest, prints);
    for (int is_files = false; is_files <= true; is_files++)
        (unit->version >= 5 ? read_list : read_old_list)(header, &rest, is_files, prints);
    return !reader.file->is_damaged;
}

void line_header_free(LineHeader *header) {
    VECTOR_FREE(header->folders);
    VECTOR_FREE(header->files);
}
